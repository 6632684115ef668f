/* The engine's tuning constants.
 *
 * Most lengths are relative, so that the same constants serve dice and ships. A shape's inner radius is that of a large
 * sphere inside it, and its outer radius that of a sphere around it. A pair's size is the smaller of its two shapes'
 * inner radii. A gap is the signed distance at a contact point, negative for penetration. */
#ifndef CAROM_CORE_TUNING_H
#define CAROM_CORE_TUNING_H

/* --- Substeps --- */

/* A step takes enough substeps to reach this rate. The stiffness of soft constraints is proportional to its square. */
#define CRM_SUBSTEP_RATE 240.0f /* Hz */
enum {
    CRM_MIN_SUBSTEPS = 4,  /* per step, so that a shorter step is more accurate */
    CRM_MAX_SUBSTEPS = 16, /* per step, so that a long frame does not cause a longer one */
};

/* --- Soft constraints --- */

/* A contact is a stiff, damped spring of this natural frequency: 30 Hz at a 60 Hz step. It is per substep because the
 * substep rate bounds what is stable. Against a static or kinematic body the frequency is doubled. */
#define CRM_CONTACT_FREQUENCY 0.125f /* cycles per substep */
/* Heavily overdamped, so that penetration decays without oscillation. */
#define CRM_CONTACT_DAMPING_RATIO 10.0f /* 1 is critical damping */

/* --- Joints --- */

/* A mechanism's loops are solved exactly if their matrix has at most this many elements per row below its diagonal.
 * The cost grows as its square. Beyond it, as in a net of more than about 8 by 8, the mechanism is iterated. */
enum { CRM_MAX_MEAN_BANDWIDTH = 32 };

/* The share of a joint's position error that each substep removes. Removing all of it would overshoot where the
 * Jacobian changes. */
#define CRM_JOINT_CORRECTION 0.5f
/* A greater error counts as this, since the correction is right only to first order. A joint's reach is its longer arm
 * plus that body's radius of gyration. */
#define CRM_MAX_CORRECTED_ERROR 0.2f /* reaches, or rad */
/* In a loop or between anchors, a force F may open a joint by this times F h^2 / m, for its bodies' reduced mass m: 0.3
 * mm under 1,000 of their weights. Otherwise the correction would pull a taut bridge straight, through whatever lay on
 * it. */
#define CRM_JOINT_STRETCH 1e-3f
/* A joint within this of a limit is at it. */
#define CRM_LIMIT_SLOP 0.002f /* reaches, or rad */

/* Edits of a joint's frames or bounds that come within this of each other are a motion, and not teleports. */
#define CRM_JOINT_EDIT_WINDOW 0.1f /* s */

/* Added to each row's inverse effective mass, so that redundant rows, as in a four-bar linkage, can be factored. */
#define CRM_JOINT_REGULARISATION 1e-6f /* of its bodies' inverse masses */

enum {
    /* Per substep: the cap on a mechanism's solves, as its limits, motors or friction reach or leave their bounds. */
    CRM_MAX_ACTIVE_SET_PASSES = 8,
    /* After this many, rows may only reach their bounds. The search then cannot cycle. */
    CRM_MAX_ACTIVATING_PASSES = 3,
};

/* --- Stiffness ---
 *
 * A contact's strain is how far its load would deflect it with no stiffening, divided by its size. Extra substeps and
 * iterations keep it within the limits below: see island/stiffness.h. Strains have no unit. */

/* One body rests on another if their normal is this close to gravity. */
#define CRM_SUPPORT_COSINE 0.3f
/* The lowest limit, which a tall column has. It is low because deflections in series add up. */
#define CRM_SLENDER_STRAIN 0.002f
/* A column of n bodies may reach this / n, which bounds the sag of the whole stack. */
#define CRM_STACK_STRAIN 0.04f
/* It may instead reach this / n^2, if that is more. A stack of cubes buckles at three times as much. */
#define CRM_BUCKLING_STRAIN 1.2f
/* The cap on that buckling limit, which would otherwise let a short stack sink too far. */
#define CRM_SHORT_STACK_STRAIN 0.012f
/* The limit in a braced stack, such as a wall or a pile, which buckles far later than a column. */
#define CRM_BRACED_STRAIN 0.045f
/* What a contact has beyond this excess counts for its whole stack. */
#define CRM_HEAVY_EXCESS 8.0f
/* The cap on what extra iterations add to a contact's stiffness, which bounds their cost. */
#define CRM_MAX_STIFFNESS 64.0f /* times the usual */
/* The limit on a contact with a jointed body, in place of all the above. Joints pass its load on without deflecting. */
#define CRM_LINK_STRAIN 0.25f
/* Such a contact can be this much stiffer with no more work, since its mechanism adds to the mass that it feels. */
#define CRM_MAX_LINK_STIFFNESS 2.0f /* times the usual */
/* Beyond that only the multiplier stiffens it, so it counts as this many when that is chosen. */
enum { CRM_LINK_EXCESS_WEIGHT = 16 };
/* Such a contact's load counts, however its bodies move, once it is this deep: a gripper squeezes what it swings. */
#define CRM_PRESSED_DEPTH 0.1f /* sizes */

/* The multiplier also rises until no joint's arm turns more than this. */
#define CRM_MAX_JOINT_TURN 0.09f /* rad per substep */

/* The multiplier is at most 2 to this power, which bounds the cost of a step. */
enum { CRM_MAX_MULTIPLIER_LOG2 = 4 };

/* A contact's reported strain is at most 4 times the previous step's, plus this. The brief load of a landing is then
 * over before it can raise the multiplier. */
#define CRM_STRAIN_RISE 0.002f
/* It is at least this times the previous step's, so that a stack's stiffness does not follow its swaying. */
#define CRM_STRAIN_DECAY 0.95f

/* --- Depenetration --- */

/* The cap on a contact's bias velocity, so that bodies that are spawned overlapping are not thrown apart. */
#define CRM_MAX_DEPENETRATION_SPEED 1.5f /* m/s */
/* Stronger gravity mostly means smaller units, such as pixels, so that cap rises in proportion. */
#define CRM_USUAL_GRAVITY 10.0f /* m/s^2 */
/* This is the cap where it is greater, so that large bodies do not take too long to separate. */
#define CRM_MAX_DEPENETRATION_RATE 3.0f /* sizes per second */

/* Two bodies that first meet this deep were created inside each other. They are buried while this deep. */
#define CRM_BURIED_DEPTH 0.3f /* of the distance between their centres, or sizes if one is not dynamic */
/* A contact between dynamic bodies that opens faster than this is rebounding. */
#define CRM_REBOUND_SPEED 1.1f /* times its bias velocity */
/* That bias counts as at least this, or a loaded contact that only trembles would let go. */
#define CRM_LEAST_REBOUND 0.25f /* of its cap */
/* A buried or rebounding contact keeps only this much of its impulse in each substep. In a crowd no impulses satisfy
 * all the contacts, and ones that built up would fling bodies out. */
#define CRM_SHEDDING_MASS_SCALE 0.5f

/* The cap on the bias velocity is lowered where axis locks leave a contact less than this fraction of its bodies'
 * typical inverse effective mass. The bodies can then move almost only across the normal, and the bias would shoot them
 * out sideways. */
#define CRM_WEDGED_INVERSE_MASS_FRACTION 0.25f

/* A kinematic contact that is pressed this deep may be in a jam: see solver/jams.h. */
#define CRM_JAM_DEPTH 0.02f /* sizes */
/* Its max force. The margin is for leverage and friction. */
#define CRM_JAM_FORCE 3.0f /* times what carrying its island could need */
/* The max force is at least this times the contact's load in the previous step. */
#define CRM_JAM_DECAY 0.75f

/* --- Manifolds --- */

/* Shapes this close get a speculative contact, in case a neighbour pushes one of them during the step. */
#define CRM_SPECULATIVE_MARGIN 0.04f /* sizes */

/* Contact recycling: a manifold is reused until the shapes have moved this far relative to each other, so that resting
 * pairs skip collision. A new manifold jolts the bodies a little. If that used this up, a pile would never sleep. */
#define CRM_FLAT_RECYCLE_DISTANCE 0.04f /* sizes */
/* The same where a shape is curved, so that the points move as it rolls. */
#define CRM_CURVED_RECYCLE_DISTANCE 0.01f /* sizes */
/* The same for a one-point manifold, such as a sphere's. Its normal rotates as it moves, and it is cheap to compute. */
#define CRM_ROUND_RECYCLE_DISTANCE 0.002f /* sizes */
/* The same for a body that can rock on a curved surface, which would gain energy from a stale manifold. */
#define CRM_ROCKING_RECYCLE_DISTANCE 1e-5f /* sizes */
/* In a braced stack, only a surface of at least this radius counts as rocking. Neighbours damp the slower rocking on
 * others. */
#define CRM_ROCKING_RADIUS 8.0f /* sizes */

/* A sphere this large has a flat facet under a body, because that would rock on it too fast for a step to follow. The
 * body may then hover by up to 1/64 of its outer radius. */
#define CRM_LARGE_SPHERE_RADIUS 32.0f /* outer radii of the other shape */
/* A smaller sphere does too, if the shape would rock too fast. Below this radius a facet fits too badly. */
#define CRM_LARGE_SPHERE_MIN_RADIUS 2.5f /* outer radii of the other shape */
/* A step cannot follow rocking that is faster than this. */
#define CRM_MAX_ROCKING_FREQUENCY 1.25f /* rad per step */
/* Such a facet holds a body at most this far from the sphere, which is comparable to one step's fall. */
#define CRM_LARGE_SPHERE_CLEARANCE 1.5f /* g dt^2 */

/* --- Friction --- */

/* Static friction applies only below this sliding speed. It is above zero to allow for the solver's residual slip. */
#define CRM_STATIC_FRICTION_SPEED 0.02f /* sizes per second */

/* --- Continuous collision detection (CCD) and impacts --- */

/* A pair with more relative motion than this is swept, because the normal at the step's start would be wrong. */
#define CRM_CCD_DISTANCE 0.25f /* sizes per step */
/* The threshold for a pair that is about to touch outside a braced stack, where neighbours hide no error. */
#define CRM_FINE_CCD_DISTANCE 0.01f /* sizes per step */

/* A body is not crushed by one that is heavier than this: see solver/impacts/pinches.h. The iterations of a
 * simultaneous impact would not converge, and the multiplier stiffens such contacts anyway. */
#define CRM_MAX_CRUSH_RATIO 200.0f /* times its own mass */

/* The search for a time of impact (TOI) is iterative, and stops once the gap is within this. */
#define CRM_TOI_TOLERANCE 2e-4f /* sizes */
/* That search may miss a graze this deep by a rotating shape. In return, each iteration advances by a minimum. Two thin
 * shapes may graze by the fine CCD distance of their length, up to the CCD distance. */
#define CRM_GRAZE_DEPTH 0.05f /* sizes */
/* Points with gaps within this hit simultaneously. Otherwise rounding would pick one corner of a flat landing. */
#define CRM_SIMULTANEOUS_TOLERANCES 8.0f /* TOI tolerances */

enum {
    /* Per substep, which bounds the impact pass's cost. An impact takes n rounds to cross n touching spheres. */
    CRM_MAX_IMPACT_ROUNDS = 1024,
    /* Per substep. The soft solver then takes the pair. */
    CRM_MAX_IMPACTS_PER_PAIR = 256,
    /* Against inelastic collapse: a pair gets only hard impacts once both its bodies' sums of 1 - e reach this. */
    CRM_MAX_IMPACT_LOSS = 2,
    /* Per substep. After this many, a body no longer bounces off a kinematic one. Squeezed against static geometry, it
     * would bounce ever faster. */
    CRM_MAX_KINEMATIC_IMPACTS = 16,
    /* Per substep and mechanism. Each impact through joints solves all its links. Once that adds up to this many,
     * further impacts strike only their own link, and the joints follow. */
    CRM_MAX_LINKS_SOLVED = 256,
    /* Per pair. One that closes but takes no impulse would be found again for ever, so the soft solver takes over. */
    CRM_MAX_ZERO_IMPULSE_IMPACTS = 8,
};

/* --- Seams: internal edges between adjacent static colliders, which would cause ghost collisions --- */

/* A collider forms a seam if it stands at most this far above its neighbour's face. A higher step is a real edge. */
#define CRM_SEAM_STEP 0.005f /* sizes */
/* The edge stays hidden until a body sinks this much deeper into that face, so that settling does not expose it. */
#define CRM_SEAM_DEPTH 0.01f /* sizes */
/* A body counts as lying on a face if its contact normal is within this of the face's. A sphere therefore ignores a
 * crack that is narrower than twice this times its radius. */
#define CRM_SEAM_SINE 0.06f /* sine of the angle */

/* --- Broad phase: a moving collider's AABB is enlarged (a fat AABB), so that it lasts for several steps --- */

/* Added on every side, to cover small motion in any direction. */
#define CRM_AABB_MARGIN 0.1f /* inner radii */
/* The AABB is also stretched along the velocity, to cover the motion of this many steps. */
#define CRM_AABB_LOOKAHEAD 4.0f /* steps */
/* The cap on that stretch along each axis, or a fast collider would find many needless pairs. */
#define CRM_AABB_MAX_STRETCH 2.0f /* inner radii */
/* A collider's slot picks one of eight stretches, this far apart. Otherwise bodies that fall together would all leave
 * their AABBs in the same step. */
#define CRM_AABB_STAGGER 0.125f /* fraction of the stretch */

/* --- Mid phase: a pair lists a mesh's triangles in a region around its path's box. These change only the speed --- */

/* Added on every side, to cover small motion in any direction. */
#define CRM_REGION_MARGIN 0.05f /* of the box */
/* The region is also stretched along the path, to cover the motion of this many steps. */
#define CRM_REGION_LOOKAHEAD 6.0f /* steps */
/* The cap on that stretch along each axis, or a fast collider would list many needless triangles. */
#define CRM_REGION_MAX_STRETCH 1.0f /* of the box's shortest side */
/* A region is renewed once the box leaves it, or once it is this large, as after the collider has slowed down. */
#define CRM_REGION_MAX_EXCESS 1.5f /* times a new one, by the sum of its sides */

/* --- Sleep --- */

/* A body is at rest while it stays within this of one pose. Limiting displacement, and not speed, lets a jittering pile
 * sleep and keeps a creeping one awake. */
#define CRM_SLEEP_DISTANCE 0.004f /* its inner radii, plus rad */
/* An island may sleep once all its bodies have been at rest this long, so that a brief pause does not count. */
#define CRM_TIME_TO_SLEEP 0.5f /* s */
/* Islands are tested for sleep once per period, because the test visits every awake body. */
#define CRM_SLEEP_CHECK_PERIOD 0.1f /* s */

/* --- Contact events --- */

/* A contact that carries no load begins within this gap, so that shapes that only just touch are reported. */
#define CRM_BEGIN_TOUCH_GAP 0.002f /* sizes */
/* It ends beyond this gap. The hysteresis keeps a jittering contact from emitting events in every step. */
#define CRM_END_TOUCH_GAP 0.02f /* sizes */

/* --- Rotation --- */

/* A gyroscopic body in contact that rotates faster than this has its rotation integrated in every substep. Otherwise
 * its contacts would miss the change in angular velocity, and it could rotate into the floor. */
#define CRM_FAST_ROTATION 0.5f /* rad per step */

/* Torque-free rotation with three different moments conserves energy to 0.1% in a turn of up to this. After a larger
 * one, the energy is restored. */
#define CRM_FREE_ROTATION_ANGLE 0.1f /* rad */

/* A smaller component of a velocity or a rotation is rounding noise, and becomes zero: see wide_flushed. */
#define CRM_NEGLIGIBLE 1e-9f

/* A body is thin if its middle moment is more than this times its least. */
#define CRM_THIN_RATIO 8.0f

/* The gap that a mover keeps from surfaces, as a fraction of its radius, so that rounding causes no penetration. */
#define CRM_MOVER_SKIN (1.0f / 128)

/* A loose body is light if a mover has more than this many times its mass. */
#define CRM_LIGHT_BODY_RATIO 10.0f
/* A mover does not step onto a light body that passes faster than this, in its radii per second. */
#define CRM_DEBRIS_SPEED 3.0f

/* --- Vehicles --- */

/* A surface is a wall to a wheel unless the cosine of its normal with the suspension is above this. The force along
 * the normal is the spring's over that cosine. */
#define CRM_MIN_GROUND_COSINE 0.1f
/* A wheel whose ground would lift it further than this in a step is cast again, from the step's end. */
#define CRM_RECAST_LIFT 0.05f /* radii */
/* A damper's force stops growing at this speed of compression, as its blow-off valve opens, or a kerb at speed would be
 * a blow. */
#define CRM_DAMPER_BLOW_OFF 3.0f /* m/s */
/* At the top of its travel a wheel meets its bump stop, which with the tyre is a stiff spring. That gives this far, and
 * then the rim is rigid. A rigid stop would make a ramp of any kerb that is higher than the travel. */
#define CRM_BUMP_STOP_FREQUENCY 5.0f /* Hz, with the wheel's share of the mass */
#define CRM_BUMP_STOP_DEPTH 0.3f     /* radii */
/* The part of its penetration that the rim removes in a substep. */
#define CRM_RIM_RECOVERY 0.1f
/* Rolling resistance acts on at least this load, so that a wheel in the air runs down and its vehicle can sleep. */
#define CRM_BEARING_LOAD 0.25f /* of the wheel's share of the weight */
/* Slip is a ratio, which means little at a crawl, so it is taken over at least this speed. Below it, an automatic
 * gearbox may also change direction. */
#define CRM_CREEP_SPEED 1.0f /* m/s */
/* A clutch starts to bite at the first, and holds fully when the engine is faster again by the second. */
#define CRM_CLUTCH_BITE 1.1f /* idle speeds */
#define CRM_CLUTCH_BAND 1.5f /* idle speeds */
/* How fast a rider removes an error of lean. */
#define CRM_LEAN_RATE 6.0f /* 1/s */

#endif
