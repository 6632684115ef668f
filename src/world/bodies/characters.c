/* Making and ending characters. Their colliders stay in the moving tree throughout. */
#include "world/bodies/characters.h"

#include "body/mass.h"
#include "world/bodies/creation.h"

enum { CHARACTER_FLAGS = CRM_BODY_CHARACTER | CRM_BODY_OF_MOVER | CRM_BODY_HAS_MOVED | CRM_BODY_IS_JOSTLED };

bool crm_reserve_characters(carom_world *world, uint32_t created, uint32_t adopted)
{
    crm_characters *const characters = &world->bodies.characters;
    return (created == 0 || crm_world_reserve_bodies(world, created, 0, created)) &&
           CRM_RESERVE(&world->allocator, characters, (size_t)characters->count + created + adopted);
}

static void refilter(carom_world *world, uint32_t row, uint32_t dirty_flags)
{
    crm_colliders *const colliders = &world->colliders;
    for (uint32_t collider = world->bodies.first_collider[row]; collider;
         collider = colliders->siblings[collider].next) {
        crm_collider_sync_body_flags(colliders, collider, world->bodies.flags[row]);
        crm_collider_mark_dirty(colliders, collider, dirty_flags);
    }
}

static void set_flags(carom_world *world, uint32_t row, uint32_t flags)
{
    crm_bodies *const bodies = &world->bodies;
    crm_wake_body_and_neighbours(&world->sleep, row);
    bodies->flags[row] =
        (bodies->flags[row] & ~(uint32_t)(CHARACTER_FLAGS | CRM_BODY_DYNAMIC | CRM_BODY_KINEMATIC)) | flags;
    crm_mark_mass_stale(world, row);
    crm_joints_update_active(&world->joints, bodies, row);
    refilter(world, row, CRM_COLLIDER_REPLACED | CRM_COLLIDER_NEEDS_QUERY);
}

void crm_adopt_character(carom_world *world, uint32_t row, uint32_t flags)
{
    crm_characters *const characters = &world->bodies.characters;
    CRM_ASSERT(row >= world->bodies.first_moving && characters->count < characters->capacity);
    world->bodies.character[row] = characters->count;
    characters->items[characters->count++] = (crm_character){.body = world->bodies.slot[row],
                                                             .filter.motions = CAROM_QUERY_ANY_MOTION,
                                                             .velocity = world->bodies.velocity[row].linear};
    set_flags(world, row, CRM_BODY_DYNAMIC | CRM_BODY_CHARACTER | flags);
}

void crm_release_character(carom_world *world, uint32_t row)
{
    crm_bodies *const bodies = &world->bodies;
    set_flags(world, row, CRM_BODY_KINEMATIC); /* first, because it needs the character's filter to find sleepers */
    const crm_character last = bodies->characters.items[--bodies->characters.count];
    bodies->characters.items[bodies->character[row]] = last;
    bodies->character[crm_body_row(bodies, last.body)] = bodies->character[row];
    bodies->character[row] = 0;
}

void crm_filter_character(carom_world *world, uint32_t row, const crm_character_filter *filter, bool is_jostled)
{
    crm_character *const character = crm_character_of(&world->bodies, row);
    uint32_t *const flags = &world->bodies.flags[row];
    const bool was_jostled = *flags & CRM_BODY_IS_JOSTLED,
               is_same = memcmp(filter, &character->filter, sizeof *filter) == 0;
    if (is_same && was_jostled == is_jostled) return;
    character->filter = *filter;
    *flags = (*flags & ~(uint32_t)CRM_BODY_IS_JOSTLED) | (is_jostled ? CRM_BODY_IS_JOSTLED : 0u);
    crm_wake_body_and_neighbours(&world->sleep, row); /* sleeping islands may hold its pairs */
    refilter(world, row, CRM_COLLIDER_NEEDS_QUERY | (is_same && is_jostled ? 0u : CRM_COLLIDER_REPLACED));
}

void crm_begin_characters(carom_world *world, float dt)
{
    crm_bodies *const bodies = &world->bodies;
    for (uint32_t i = bodies->characters.count; i-- > 0;) {
        crm_character *const character = &bodies->characters.items[i];
        const uint32_t row = crm_body_row(bodies, character->body), flags = bodies->flags[row];
        bodies->flags[row] &= ~(uint32_t)CRM_BODY_HAS_MOVED;
        character->displacement = vec3_scale(character->velocity, dt);
        if (flags & CRM_BODY_HAS_MOVED) continue;
        crm_release_character(world, row);
        if (flags & CRM_BODY_OF_MOVER) crm_world_remove_body(world, row);
    }
}
