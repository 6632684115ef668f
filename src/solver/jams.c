#include "solver/jams.h"

#include "solver/contacts/kernels.h"

static uint32_t keep_anchored(const void *context, crm_chunk chunk, uint32_t *kept)
{
    const crm_constraint *const constraints = context;
    uint32_t count = 0;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        kept[count] = i + 1;
        count += min_u32(constraints[i].a, constraints[i].b) == 0;
    }
    return count;
}

static bool has_kinematic(const crm_jams *jams, const crm_bodies *bodies, const crm_constraints *constraints)
{
    for (uint32_t i = 0; i < jams->anchored.count; i++)
        if (constraints->items[jams->anchored.items[i] - 1].other_row >= bodies->first_moving) return true;
    return false;
}

static void weigh_islands(const crm_jams *jams, const crm_islands *islands, const crm_bodies *bodies,
                          const crm_step *step)
{
    for (uint32_t node = 1; node < islands->island_of.count; node++) {
        const uint32_t row = crm_row_of_node(bodies, node);
        if (!(bodies->inertia[row].inverse_mass > 0)) continue;
        crm_jam *const jam = &jams->by_island.items[islands->island_of.items[node]];
        const float mass = 1 / bodies->inertia[row].inverse_mass;
        jam->mass += mass;
        jam->momentum += mass * vec3_length(bodies->velocity[row].linear);
        jam->weight += mass * vec3_length(bodies->external_dv[row].linear) / step->h;
    }
}

/* Motors, springs and anchors can resist with any force, so what the joints last bore counts as weight. */
static void add_joint_forces(const crm_jams *jams, const crm_islands *islands, const crm_scene *scene)
{
    for (uint32_t i = 0; i < scene->joints->active.count; i++) {
        const uint32_t joint = scene->joints->active.items[i];
        for (size_t side = 0; side < 2; side++) {
            const uint32_t row = crm_body_row(scene->bodies, scene->joints->ends[joint].of[side].body),
                           node = crm_node_of_row(scene->bodies, row);
            if (!(scene->bodies->flags[row] & CRM_BODY_DYNAMIC) || node >= islands->island_of.count) continue;
            jams->by_island.items[islands->island_of.items[node]].weight +=
                vec3_length(scene->joints->load[joint].force);
            break;
        }
    }
}

/* NULL for a constraint on a body that has woken in mid step. */
static crm_jam *jam_of(const crm_jams *jams, const crm_islands *islands, const crm_constraint *constraint)
{
    const uint32_t node = max_u32(constraint->a, constraint->b);
    if (!node || node >= islands->island_of.count) return NULL;
    return &jams->by_island.items[islands->island_of.items[node]];
}

/* Zero, which is no limit, unless the contact is pressed deep or could be within the step. A stiff contact can build a
 * great load while it is shallow. That is let go by degrees, or the island's other contacts would act as a spring. */
static float max_force_of(const crm_jam *jam, const crm_scene *scene, const crm_step *step,
                          const crm_constraint *constraint)
{
    const crm_contact *const contact = &scene->pool->contacts.items[constraint->contact];
    const crm_motion surface = scene->bodies->velocity[constraint->other_row];
    const carom_vec3 velocity =
        vec3_add(surface.linear, vec3_cross(surface.angular, constraint->a ? contact->arm_b : contact->arm_a));
    const crm_pair_axis axis = scene->pairs->axis[constraint->item];
    const float speed = vec3_length(velocity),
                depth = fabsf(vec3_dot(velocity, axis.normal)) * step->dt - scene->pairs->gap[constraint->item];
    if (depth < CRM_JAM_DEPTH * axis.size) return 0;
    return max_float(CRM_JAM_FORCE * (jam->weight + (jam->momentum + jam->mass * speed) / (2 * step->dt)),
                     CRM_JAM_DECAY * crm_contact_load(contact, constraint->type != CRM_POINT_CONTACT));
}

bool crm_limit_kinematic_contacts(const carom_allocator *allocator, crm_jams *jams, const crm_islands *islands,
                                  const crm_scene *scene, const crm_step *step, const crm_constraints *constraints)
{
    if (!islands->has_kinematic_bodies) return true;
    if (!CRM_RESERVE(allocator, &jams->anchored, constraints->count)) return false;
    jams->anchored.count = crm_parallel_filter(step->scheduler, constraints->count, 2048, keep_anchored,
                                               constraints->items, jams->anchored.items);
    if (jams->by_island.count == 0) {
        if (!has_kinematic(jams, scene->bodies, constraints)) return true;
        if (!CRM_EXTEND_WITH_ZEROS(allocator, &jams->by_island, islands->islands.count)) return false;
        weigh_islands(jams, islands, scene->bodies, step);
        add_joint_forces(jams, islands, scene);
    }
    for (uint32_t i = 0; i < jams->anchored.count; i++) {
        const crm_constraint *const constraint = &constraints->items[jams->anchored.items[i] - 1];
        crm_jam *const jam = jam_of(jams, islands, constraint);
        if (!jam) continue;
        if (!jam->anchor_row) jam->anchor_row = constraint->other_row + 1;
        jam->has_two_anchors |= jam->anchor_row != constraint->other_row + 1;
    }
    for (uint32_t i = 0; i < jams->anchored.count; i++) {
        crm_constraint *const constraint = &constraints->items[jams->anchored.items[i] - 1];
        const crm_jam *const jam =
            constraint->other_row >= scene->bodies->first_moving ? jam_of(jams, islands, constraint) : NULL;
        if (!(jam && jam->has_two_anchors && constraint->contact)) continue;
        const float force = max_force_of(jam, scene, step, constraint);
        scene->pool->contacts.items[constraint->contact].max_force = force;
        if (force > 0) constraint->type = CRM_EXTENDED_CONTACT;
    }
    return true;
}
