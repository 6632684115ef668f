/* A mesh's mass properties. A closed mesh is a sum of signed tetrahedra (Blow and Binstock, "How to find the inertia
 * tensor (or other mass properties) of a 3D solid body represented by a triangle mesh"). Any other mesh is a thin
 * shell. For a triangle a, b, c, with s = a + b + c and P = a a^T + b b^T + c c^T + s s^T,
 *     integral of r r^T = volume P / 20 over its tetrahedron with the origin, and area P / 12 over the triangle
 *
 * Closedness is tested by geometry and not by adjacency, so that a crack at a T-junction does not count. By the
 * divergence theorem, over a closed surface n integrates to zero, and x n_x, y n_y and z n_z each to the volume. */
#include "shape/exact.h"
#include "shape/mesh/build.h"
#include "shape/tensor.h"

static const double SHELL_THICKNESS = 0.01;  /* as a fraction of the AABB's diagonal */
static const double CLOSED_TOLERANCE = 0.01; /* the relative error allowed in those integrals */

/* Integrals of 1, r and r r^T. Of the last, `squares` has xx, yy and zz, and `products` has yz, zx and xy. */
typedef struct moments {
    double zeroth;
    carom_pos first, squares, products;
} moments;

typedef struct sums {
    moments solid, shell;
    carom_pos normal, volume_by_axis;
} sums;

static carom_pos times(carom_pos a, carom_pos b) { return (carom_pos){a.x * b.x, a.y * b.y, a.z * b.z}; }

static void add_moments(moments *sum, const moments *own, double size, double for_first, double for_second)
{
    sum->zeroth += size;
    sum->first = exact_add_scaled(sum->first, own->first, size * for_first);
    sum->squares = exact_add_scaled(sum->squares, own->squares, size * for_second);
    sum->products = exact_add_scaled(sum->products, own->products, size * for_second);
}

static void add_triangle(sums *sum, carom_pos a, carom_pos b, carom_pos c)
{
    const carom_pos twice_area = exact_cross(exact_sub(b, a), exact_sub(c, a));
    moments own = {.first = {a.x + b.x + c.x, a.y + b.y + c.y, a.z + b.z + c.z}};
    const carom_pos points[] = {a, b, c, own.first};
    for (const carom_pos *p = points; p < points + 4; p++) {
        own.squares = exact_add_scaled(own.squares, times(*p, *p), 1);
        own.products = exact_add_scaled(own.products, (carom_pos){p->y * p->z, p->z * p->x, p->x * p->y}, 1);
    }
    add_moments(&sum->solid, &own, exact_dot(twice_area, a) / 6, 1.0 / 4, 1.0 / 20);
    add_moments(&sum->shell, &own, exact_length(twice_area) / 2, 1.0 / 3, 1.0 / 12);
    sum->normal = exact_add_scaled(sum->normal, twice_area, 1.0 / 2);
    sum->volume_by_axis = exact_add_scaled(sum->volume_by_axis, times(twice_area, own.first), 1.0 / 6);
}

static bool is_within(carom_pos v, double of, double tolerance)
{
    return fabs(v.x - of) < tolerance && fabs(v.y - of) < tolerance && fabs(v.z - of) < tolerance;
}

static bool is_closed(const sums *sum, double diagonal)
{
    const double volume = fabs(sum->solid.zeroth), area = sum->shell.zeroth;
    return volume > 1e-6 * area * diagonal && is_within(sum->normal, 0, CLOSED_TOLERANCE * area) &&
           is_within(sum->volume_by_axis, sum->solid.zeroth, CLOSED_TOLERANCE * volume);
}

static crm_tensor covariance_of(const moments *integrals)
{
    const carom_pos s = integrals->squares, p = integrals->products;
    const double first[3] = {integrals->first.x, integrals->first.y, integrals->first.z};
    crm_tensor covariance = {{{s.x, p.z, p.y}, {p.z, s.y, p.x}, {p.y, p.x, s.z}}};
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < 3; j++)
            covariance.m[i][j] = (covariance.m[i][j] - first[i] * first[j] / integrals->zeroth) / integrals->zeroth;
    return covariance;
}

/* A component with reversed winding is a cavity. If it lies outside the rest, the covariance can have a negative
 * eigenvalue, which no real solid has. */
static bool is_physical(const moments *solid, double diagonal)
{
    const crm_principal principal = crm_tensor_principal(covariance_of(solid));
    return fmin(principal.moments[0], fmin(principal.moments[1], principal.moments[2])) > -1e-9 * diagonal * diagonal;
}

crm_mesh_mass crm_mesh_compute_mass(const crm_mesh *mesh)
{
    double origin[3], diagonal = 0;
    for (size_t i = 0; i < 3; i++) {
        const double low = mesh->bvh.bounds.low[i], high = mesh->bvh.bounds.high[i];
        origin[i] = (low + high) / 2;
        diagonal += (high - low) * (high - low);
    }
    diagonal = sqrt(diagonal);

    const carom_pos middle = {origin[0], origin[1], origin[2]};
    sums sum = {0};
    for (uint32_t triangle = 0; triangle < mesh->triangle_slot_count; triangle++) {
        if (crm_mesh_material_index(mesh, triangle) == CAROM_HOLE) continue;
        carom_vec3 corners[3];
        crm_mesh_corners(mesh, triangle, corners);
        add_triangle(&sum, exact_sub(widened(corners[0]), middle), exact_sub(widened(corners[1]), middle),
                     exact_sub(widened(corners[2]), middle));
    }

    const bool is_watertight = !mesh->heights && is_closed(&sum, diagonal);
    crm_mesh_mass mass = {.is_closed = is_watertight && is_physical(&sum.solid, diagonal)};
    const moments *const chosen = mass.is_closed ? &sum.solid : &sum.shell;
    const double area = sum.shell.zeroth;
    mass.is_inside_out = is_watertight && (sum.solid.zeroth < 0 || !mass.is_closed);
    mass.volume = mass.is_closed ? fabs(chosen->zeroth) : area * SHELL_THICKNESS * diagonal;
    /* 2 V / A is two thirds of a sphere's or a cube's inner radius, and all of a long rod's. */
    mass.inner_radius = (float)(mass.is_closed ? 2 * mass.volume / area : 0.1 * sqrt(area));
    const crm_tensor covariance = covariance_of(chosen);
    const double first[3] = {chosen->first.x, chosen->first.y, chosen->first.z};
    for (size_t i = 0; i < 3; i++) {
        mass.centre[i] = origin[i] + first[i] / chosen->zeroth;
        for (size_t j = 0; j < 3; j++) mass.covariance[i][j] = covariance.m[i][j];
    }
    return mass;
}
