/* A skinned mesh as a collider: linear blend skinning, with the joints in their rest pose. */
#include "gltf/reader.h"

#include <stdio.h>
#include <stdlib.h>

/* From the file alone, as the node need not be in the scene. */
static gltf_transform world_transform(gltf_reader *reader, size_t index)
{
    gltf_transform world = GLTF_IDENTITY;
    while (index != GLTF_NONE && crm_gltf_spend(reader, &reader->nodes[index].value, GLTF_OBJECT_WORK)) {
        const gltf_transform local = crm_gltf_read_transform(&reader->nodes[index].value);
        world = crm_gltf_compose(&local, &world);
        index = reader->nodes[index].parent;
    }
    return world;
}

/* By Cramer's rule. */
static ref_vec into_space_of(const gltf_transform *transform, ref_vec point)
{
    const ref_vec *const axes = transform->axes, v = ref_sub(point, transform->origin);
    const ref_vec x = ref_cross(axes[1], axes[2]), y = ref_cross(axes[2], axes[0]), z = ref_cross(axes[0], axes[1]);
    return ref_scale((ref_vec){ref_dot(v, x), ref_dot(v, y), ref_dot(v, z)}, 1 / ref_dot(axes[0], x));
}

/* For each joint, from the mesh's space to the world. The caller frees them. */
static gltf_transform *read_bones(gltf_reader *reader, const gltf_value *skin, const gltf_value *joints)
{
    const gltf_array binds = crm_gltf_read_items(reader, skin, "inverseBindMatrices", 16);
    if (binds.count && binds.count < gltf_count(joints))
        gltf_fail(skin, "has %zu joints, but %zu inverseBindMatrices", gltf_count(joints), binds.count);
    gltf_transform *const bones = crm_gltf_allocate(reader->log, gltf_count(joints), sizeof *bones);
    for (size_t i = 0; bones && i < gltf_count(joints) && gltf_is_good(reader->log); i++) {
        const gltf_value item = crm_gltf_item(joints, i, JSON_REAL);
        const gltf_transform joint = world_transform(reader, crm_gltf_index(&item, &reader->node_list));
        const gltf_transform bind = binds.count ? crm_gltf_from_matrix(binds.numbers + 16 * i) : GLTF_IDENTITY;
        bones[i] = crm_gltf_compose(&joint, &bind);
    }
    free(binds.numbers);
    return bones;
}

/* A set gives each vertex four joints and their weights. Returns whether the primitive has this one. */
static bool add_set(gltf_reader *reader, const gltf_value *attributes, size_t set, const gltf_transform *bones,
                    size_t bone_count, gltf_array points, ref_vec *sums)
{
    char joints_key[32], weights_key[32];
    snprintf(joints_key, sizeof joints_key, "JOINTS_%zu", set);
    snprintf(weights_key, sizeof weights_key, "WEIGHTS_%zu", set);
    if (set > 0 && !gltf_has(attributes, joints_key)) return false;
    const gltf_array joints = crm_gltf_read_items(reader, attributes, joints_key, 4);
    const gltf_array weights = crm_gltf_read_items(reader, attributes, weights_key, 4);
    const bool fits = joints.count == points.count && weights.count == points.count;
    if (!fits) gltf_fail(attributes, "needs an item of %s and of %s for each position", joints_key, weights_key);
    for (size_t i = 0; fits && i < 4 * points.count; i++) {
        if (joints.numbers[i] < 0 || joints.numbers[i] >= (double)bone_count) {
            gltf_fail(attributes, "item %zu of %s names joint %g, but the skin has %zu", i / 4, joints_key,
                      joints.numbers[i], bone_count);
            break;
        }
        const gltf_transform *const bone = &bones[(size_t)joints.numbers[i]];
        const ref_vec skinned =
            ref_add(bone->origin, crm_gltf_transform_vector(bone, gltf_vec(points.numbers + i / 4 * 3)));
        sums[i / 4] = ref_add(sums[i / 4], ref_scale(skinned, weights.numbers[i]));
    }
    free(joints.numbers);
    free(weights.numbers);
    return gltf_is_good(reader->log);
}

void crm_gltf_apply_skin(gltf_reader *reader, const gltf_value *node, const gltf_value *attributes, gltf_array points)
{
    const gltf_value skins = crm_gltf_member(&reader->root, "skins", JSON_ARRAY),
                     skin = crm_gltf_follow(node, "skin", &skins);
    const gltf_value joints = crm_gltf_member(&skin, "joints", JSON_ARRAY);
    gltf_transform *const bones = read_bones(reader, &skin, &joints);
    ref_vec *const sums = crm_gltf_allocate(reader->log, points.count, sizeof *sums);
    size_t set = 0;
    while (bones && sums && add_set(reader, attributes, set, bones, gltf_count(&joints), points, sums)) set++;

    const gltf_transform own = world_transform(reader, node->index);
    for (size_t i = 0; sums && i < points.count; i++) {
        const ref_vec p = into_space_of(&own, sums[i]);
        points.numbers[3 * i] = p.x;
        points.numbers[3 * i + 1] = p.y;
        points.numbers[3 * i + 2] = p.z;
    }
    free(bones);
    free(sums);
}
