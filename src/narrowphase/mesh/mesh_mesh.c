/* One mesh's triangle against another's. GJK finds the normal, which is kept only if it is real for both meshes: see
 * neighbours.h.
 *
 * Otherwise one triangle's face normal is used, if it is nearly real for the other mesh. Of two, that with the larger
 * separation wins. This also serves a face that has sunk a little past another: triangles have no volume, so it seems
 * to be separate from it, and behind it. */
#include "narrowphase/mesh/mesh_pairs.h"
#include "narrowphase/mesh/neighbours.h"

/* How far behind a face a triangle may be and still be pushed back out. */
#define SKIN 0.5f /* sizes */
/* A direction is nearly real if no neighbour rises along it by more than this share of the slope at which the triangle
 * itself falls away. So the raised corner of a rocking body gets a contact. A vertex of a floor gets none, however
 * slightly the face over it is tilted, since a flat mesh rises on one side as much as it falls on the other. */
#define LENIENCY 0.1f

/* Triangles only touch while they cross by less than this share of half their face contact's depth. */
#define TOUCH_SHARE 0.05f

typedef struct mesh_triangle {
    const wide_shape *shape;
    wide_triangle triangle;
    wide size; /* the mesh's inner radius */
    wide_mask two_sided;
} mesh_triangle;

/* A closed mesh cannot hold one that is as large, so only its outside counts, even if it is two-sided. */
WIDE_NO_INLINE static void place(const wide_shape *shape, const wide_shape *other, const wide_vec3 *centre,
                                 mesh_triangle *own)
{
    uint32_t two_sided_bits = 0;
    wide_floats sizes, signs;
    WIDE_NO_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const carom_shape *const source = shape->detail->source[lane];
        const crm_mesh *const mesh = source->mesh;
        const bool is_solid = mesh->mass.is_closed && source->inner_radius <= other->detail->source[lane]->inner_radius;
        two_sided_bits |= (uint32_t)(mesh->sidedness == CRM_BOTH_SIDES && !is_solid) << lane;
        sizes.of[lane] = source->inner_radius;
        signs.of[lane] = mesh->mass.is_closed && mesh->mass.is_inside_out ? -1.0f : 1.0f;
    }
    own->shape = shape;
    own->size = wide_load(sizes.of);
    own->two_sided = wide_mask_of_bits(two_sided_bits);
    place_triangle(shape, *centre, &own->triangle);
    own->triangle.normal = wide_scale(own->triangle.normal, wide_load(signs.of));
}

/* Keeps those of the lanes in which `outward` is a real normal of the triangle's mesh, or nearly so. */
static void keep_real(const mesh_triangle *own, const wide_vec3 *outward, float leniency, wide_mask *lanes)
{
    const wide_vec3 normal = own->triangle.normal;
    const wide slope = wide_length(wide_cross(*outward, normal)), flat = wide_splat(COPLANAR_SINE),
               sine = wide_max(wide_times(slope, leniency), flat);
    const wide_mask is_in_front =
        wide_greater(wide_dot(*outward, normal), wide_neg(wide_max(sine, wide_splat(PERPENDICULAR_SINE))));
    *lanes = wide_and(*lanes, wide_or(own->two_sided, is_in_front));
    const wide_mask off_face = wide_and(*lanes, wide_greater(slope, flat));
    wide_occlusion occlusion;
    WIDE_NAME(crm_find_occlusion)(own->shape, &own->triangle, outward, &off_face, &sine, &occlusion);
    *lanes = wide_and_not(*lanes, wide_or(occlusion.occluded, occlusion.is_duplicate));
}

WIDE_NO_INLINE static void keep_real_for_both(const mesh_triangle *a, const mesh_triangle *b, const wide_vec3 *normal,
                                              float leniency, wide_mask *lanes)
{
    const wide_vec3 from_b = wide_vec3_neg(*normal);
    keep_real(b, &from_b, leniency, lanes);
    keep_real(a, normal, leniency, lanes);
}

/* The separation along an axis that points from own to other, times the axis's length. */
WIDE_NO_INLINE static wide separation_along(const mesh_triangle *own, const mesh_triangle *other, const wide_vec3 *axis)
{
    return wide_add(min_projection(other->triangle.corner, *axis),
                    min_projection(own->triangle.corner, wide_vec3_neg(*axis)));
}

/* own's face normal, pointing towards the other triangle. Its separation is -CRM_NO_GAP where it cannot be used: the
 * other triangle is deeper than the skin, or its mesh rejects the normal. */
static separating_axis face_axis(const mesh_triangle *own, const mesh_triangle *other, const wide *skin,
                                 const wide_mask *lanes)
{
    const wide_vec3 front = own->triangle.normal, back = wide_vec3_neg(front);
    const wide ahead = separation_along(own, other, &front), behind = separation_along(own, other, &back);
    separating_axis face = separating_axis_select(wide_and(own->two_sided, wide_greater(behind, ahead)),
                                                  (separating_axis){back, behind}, (separating_axis){front, ahead});
    wide_mask is_usable = wide_and(*lanes, wide_greater(face.separation, wide_neg(*skin)));
    const wide_vec3 inward = wide_vec3_neg(face.normal);
    keep_real(other, &inward, LENIENCY, &is_usable);
    face.separation = wide_select(is_usable, face.separation, wide_splat(-CRM_NO_GAP));
    return face;
}

/* Those of the lanes in which a face's contact is deep, and the meshes have a much shorter way out to one side. The
 * underside of a crate that leans on a kerb is behind the kerb's top, but must not be lifted onto it. */
static wide_mask parts_sideways(const mesh_triangle *a, const mesh_triangle *b, const separating_axis *nearest,
                                const wide_manifold *manifold, wide_mask lanes)
{
    const wide bound = wide_times(manifold->gap[0], 0.5f);
    lanes = wide_and(lanes, wide_less(bound, wide_min(nearest->separation, wide_zero())));
    if (!wide_any(lanes)) return lanes;
    /* Triangles that only touch count too, since their normal is ill defined. */
    const wide_mask are_apart = wide_greater(nearest->separation, wide_times(bound, TOUCH_SHARE));
    wide_mask parts = wide_and_not(lanes, are_apart);
    keep_real_for_both(a, b, &nearest->normal, LENIENCY, &parts);

    /* GJK gives no depth for triangles that do not cross, so SAT finds how far their outlines overlap. */
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 12; i++) {
        const wide_vec3 edge = (i & 1 ? a : b)->triangle.edge[i / 4];
        const wide_vec3 axis = wide_scale(wide_cross(edge, manifold->normal), wide_splat(i & 2 ? 1.0f : -1.0f));
        const wide_mask is_shorter = wide_greater(separation_along(a, b, &axis), wide_mul(bound, wide_length(axis)));
        parts = wide_or(parts, wide_and(are_apart, is_shorter));
    }
    return wide_and(lanes, parts);
}

/* Two parallel, two-sided faces that have crossed look like two that have not, and would hold each other. They need no
 * contact, since the triangles that rise from the smaller mesh's face give its outline, unless that is an open edge. */
WIDE_INLINE wide_mask needs_no_contact(const mesh_triangle *a, const mesh_triangle *b)
{
    uint32_t bits = wide_mask_bits(wide_and(wide_and(a->two_sided, b->two_sided),
                                            is_parallel(a->triangle.normal, b->triangle.normal, PERPENDICULAR_SINE)));
    const uint32_t a_bits = wide_mask_bits(wide_less(a->size, b->size));
    for (uint32_t rest = bits; rest; rest &= rest - 1) {
        const uint32_t lane = lowest_bit(rest);
        const wide_detail *const smaller = (a_bits >> lane & 1 ? a : b)->shape->detail;
        bits ^= (uint32_t)crm_mesh_triangle_has_open_edge(smaller->source[lane]->mesh, smaller->triangle_id[lane])
                << lane;
    }
    return wide_mask_of_bits(bits);
}

void WIDE_NAME(crm_mesh_mesh)(const wide_shape_pair *pair, wide_manifold *manifold)
{
    mesh_triangle a, b;
    const wide_vec3 origin = wide_vec3_zero();
    place(&pair->a, &pair->b, &origin, &a);
    place(&pair->b, &pair->a, &pair->offset, &b);
    wide_separation found;
    WIDE_NAME(crm_convex_separation)(CRM_TRIANGLE, CRM_TRIANGLE, pair, &found);

    const separating_axis nearest = {found.normal, found.separation};
    const wide_mask is_near = wide_less_equal(found.separation, pair->reach),
                    senses = wide_mask_of_bits(pair->a.detail->sensor_bits);
    const wide_mask in_reach = wide_and_not(is_near, wide_or(senses, needs_no_contact(&a, &b)));
    wide_mask keeps_normal = in_reach;
    keep_real_for_both(&a, &b, &found.normal, 0, &keeps_normal);
    const wide_mask rejected = wide_and_not(in_reach, keeps_normal);
    keeps_normal = wide_or(keeps_normal, wide_and(is_near, senses)); /* a sensor pushes nothing, so any normal serves */

    const wide skin = wide_times(wide_min(a.size, b.size), SKIN);
    separating_axis face_b = face_axis(&b, &a, &skin, &rejected);
    face_b.normal = wide_vec3_neg(face_b.normal);
    const separating_axis face = better_axis(face_b, face_axis(&a, &b, &skin, &rejected), b.triangle.rounding);
    wide_mask uses_face = wide_greater(face.separation, wide_splat(-CRM_NO_GAP));
    const separating_axis chosen = separating_axis_select(uses_face, face, nearest);

    if (wide_any(wide_or(keeps_normal, uses_face))) {
        WIDE_NAME(crm_convex_manifold_along)(CRM_TRIANGLE, CRM_TRIANGLE, pair, &chosen.normal, manifold);
        /* Where clipping finds no point along a normal that was kept, GJK's witness point is used. */
        const wide_mask needs_witness = wide_and_not(keeps_normal, has_point(manifold));
        manifold->point[0] = wide_vec3_select(needs_witness, found.point, manifold->point[0]);
        manifold->gap[0] = wide_select(needs_witness, found.separation, manifold->gap[0]);
        uses_face = wide_and_not(uses_face, parts_sideways(&a, &b, &nearest, manifold, uses_face));
        keep_points(wide_or(keeps_normal, uses_face), manifold);
    } else {
        clear_points_from(manifold, 0);
    }
    const separating_axis result = separating_axis_select(has_point(manifold), chosen, nearest);
    manifold->normal = result.normal;
    manifold->separation = result.separation;
}
