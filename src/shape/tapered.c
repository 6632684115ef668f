/* Cylinders, cones and tapered capsules: solids of revolution about y. */
#include "core/math.h"
#include "shape/models.h"

/* Integrals over a solid, each over pi: of 1, y, y^2, and the squared distance from the axis. */
typedef struct integrals {
    double volume, y, yy, rr;
} integrals;

/* Adds the slice from `low` to `high` whose squared radius is a + b t + c t^2, where t = y - origin. Every integrand is
 * then a polynomial of degree four at most, for which Gauss's rule of three points is exact. */
static void add_slice(integrals *sum, double low, double high, double origin, double a, double b, double c)
{
    const double nodes[3] = {-sqrt(0.6), 0, sqrt(0.6)}, weights[3] = {5.0 / 18, 8.0 / 18, 5.0 / 18};
    for (size_t i = 0; i < 3; i++) {
        const double y = (low + high + (high - low) * nodes[i]) / 2, t = y - origin, squared = a + (b + c * t) * t;
        const double disc = weights[i] * (high - low) * squared;
        *sum = (integrals){sum->volume + disc, sum->y + disc * y, sum->yy + disc * y * y, sum->rr + disc * squared / 2};
    }
}

static void add_frustum(integrals *sum, double low, double low_radius, double high, double high_radius)
{
    const double slope = (high_radius - low_radius) / (high - low);
    add_slice(sum, low, high, low, low_radius * low_radius, 2 * low_radius * slope, slope * slope);
}

static void add_ball_slice(integrals *sum, double centre, double radius, double low_sine, double high_sine)
{
    add_slice(sum, centre + radius * low_sine, centre + radius * high_sine, centre, radius * radius, 0, -1);
}

static void set_mass(carom_shape *model, integrals sum)
{
    const double y = model->bottom_radius == model->top_radius ? 0 : sum.y / sum.volume;
    const double along = sum.rr / sum.volume, across = along / 2 + sum.yy / sum.volume - y * y;
    model->volume = CRM_PI * sum.volume;
    model->centre_of_mass.y = (float)y;
    model->unit_moments[0] = model->unit_moments[2] = across;
    model->unit_moments[1] = along;
}

carom_shape crm_frustum_model(float bottom_radius, float top_radius, float half_height)
{
    const float wider = max_float(bottom_radius, top_radius);
    /* The ball that sits on the wider cap and touches the side, unless the other cap is nearer. */
    const double height = 2.0 * half_height, taper = fabs((double)top_radius - bottom_radius);
    const double ball = wider * height / (sqrt(height * height + taper * taper) + taper);
    carom_shape model = {
        .geometry = {{wider, half_height, wider}, 0},
        .kind = CRM_FRUSTUM,
        .inner_radius = min_float((float)ball, half_height),
        .core_radius = vec3_length((carom_vec3){wider, half_height, 0}),
        .ends = {-half_height, bottom_radius, half_height, top_radius},
        .bottom_radius = bottom_radius,
        .top_radius = top_radius,
        .half_height = half_height,
    };
    integrals sum = {0};
    add_frustum(&sum, -half_height, bottom_radius, half_height, top_radius);
    set_mass(&model, sum);
    return model;
}

/* The core is the hull of a point and a ball, and the shape's radius is the smaller end's. */
carom_shape crm_tapered_capsule_model(float bottom_radius, float top_radius, float half_height)
{
    const float radius = min_float(bottom_radius, top_radius), bottom = bottom_radius - radius,
                top = top_radius - radius;
    const float low = min_float(-half_height - bottom, half_height - top);
    const float high = max_float(half_height + top, bottom - half_height), middle = (low + high) / 2;
    carom_shape model = {
        .geometry = {{bottom + top, (high - low) / 2, bottom + top}, radius},
        .kind = CRM_TAPERED_CAPSULE,
        .inner_radius = max_float(bottom_radius, top_radius),
        .core_radius = (high - low) / 2,
        .centre = {0, middle, 0},
        .ends = {-half_height - middle, bottom, half_height - middle, top},
        .bottom_radius = bottom_radius,
        .top_radius = top_radius,
        .half_height = half_height,
    };
    /* The cone meets both balls at the latitude with this sine. At 1 or -1, one ball holds the other. */
    const double h = half_height, taper = (double)bottom_radius - top_radius;
    const double sine = fabs(taper) < 2 * h ? taper / (2 * h) : copysign(1, taper), cosine = sqrt(1 - sine * sine);
    const double cone_low = bottom_radius * sine - h, cone_high = top_radius * sine + h;
    integrals sum = {0};
    add_ball_slice(&sum, -h, bottom_radius, -1, sine);
    add_ball_slice(&sum, h, top_radius, sine, 1);
    if (cosine > 0 && cone_high > cone_low)
        add_frustum(&sum, cone_low, bottom_radius * cosine, cone_high, top_radius * cosine);
    set_mass(&model, sum);
    return model;
}

static bool check_radii(crm_call *call, float bottom_radius, float top_radius)
{
    return crm_check_range(call, "bottom_radius", bottom_radius, 0, CAROM_MAX_LENGTH) &&
           crm_check_range(call, "top_radius", top_radius, 0, CAROM_MAX_LENGTH) &&
           crm_check_length(call, "the greater of bottom_radius and top_radius", max_float(bottom_radius, top_radius));
}

carom_status carom_shape_create_cylinder(const carom_allocator *allocator, float radius, float half_height,
                                         carom_shape **shape)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_create_cylinder, allocator, radius, half_height, shape);
    crm_call call = CRM_CALL;
    if (!(crm_check_length(&call, "radius", radius) && crm_check_length(&call, "half_height", half_height)))
        return call.status;
    const carom_shape model = crm_frustum_model(radius, radius, half_height);
    return crm_shape_create(&call, allocator, &model, shape);
}

carom_status carom_shape_create_tapered_cylinder(const carom_allocator *allocator, float bottom_radius,
                                                 float top_radius, float half_height, carom_shape **shape)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_create_tapered_cylinder, allocator, bottom_radius, top_radius, half_height,
                            shape);
    crm_call call = CRM_CALL;
    if (!(check_radii(&call, bottom_radius, top_radius) && crm_check_length(&call, "half_height", half_height)))
        return call.status;
    const carom_shape model = crm_frustum_model(bottom_radius, top_radius, half_height);
    return crm_shape_create(&call, allocator, &model, shape);
}

carom_status carom_shape_create_tapered_capsule(const carom_allocator *allocator, float bottom_radius, float top_radius,
                                                float half_height, carom_shape **shape)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_create_tapered_capsule, allocator, bottom_radius, top_radius, half_height,
                            shape);
    crm_call call = CRM_CALL;
    if (!(check_radii(&call, bottom_radius, top_radius) &&
          crm_check_range(&call, "half_height", half_height, 0, CAROM_MAX_LENGTH)))
        return call.status;
    const carom_shape model = crm_tapered_capsule_model(bottom_radius, top_radius, half_height);
    return crm_shape_create(&call, allocator, &model, shape);
}
