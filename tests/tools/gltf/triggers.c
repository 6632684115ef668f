/* Triggers, alone and in compounds. */
#include "text.h"

#define TRIGGER(shape) PHYSICS("'trigger':{'geometry':{'shape':" #shape "}}")
#define COMPOUND(members) "{'children':[1,2]," PHYSICS("'trigger':{'nodes':[" members "]}") "}"

Test(gltf_triggers, stop_nothing_and_weigh_nothing)
{
    scene s = open_text(NODES("{'children':[1]," BALL
                              "},{'translation':[1,0,0]," TRIGGER(1) "},{'translation':[0,-2,0]," TRIGGER(1) "}"));
    cr_expect_eq(s.body_count, 2);
    cr_expect_eq(collider_count(&s), 3);
    EXPECT_XYZ(node_mass(&s, 0).centre, 0, 0, 0, 0);
    step_scene(&s, 60);
    EXPECT_XYZ(node_state(&s, 0).linear_velocity, 0, -9.81, 0, 1e-3);
    scene_close(&s);
}

Test(gltf_triggers, report_what_their_filter_or_their_compounds_lets_in)
{
#define FALLING_THROUGH(filter)                                                                                    \
    FILE_OF("{" PHYSICS("'motion':{}," COLLIDER(                                                                   \
                0, ",'collisionFilter':0")) "},{'translation':[0,-2,0],'children':[2]"                             \
                                            "," PHYSICS("'trigger':{'nodes':[2]" filter "}") "},{" TRIGGER(1) "}", \
            SHAPES, "'collisionFilters':[{'collisionSystems':['balls']},{'notCollideWithSystems':['balls']}]", "")
    const char *const files[] = {FALLING_THROUGH(",'collisionFilter':1"), FALLING_THROUGH("")};
    for (size_t i = 0; i < 2; i++) {
        scene s = open_text(files[i]);
        cr_expect_eq(count_events(&s, CAROM_EVENT_SENSOR_ENTERED, 60), i);
        scene_close(&s);
    }
}

Test(gltf_triggers, a_compound_is_one_body_of_its_descendants)
{
    scene s = open_text(NODES(COMPOUND("1,3") ",{" TRIGGER(0) "},{'children':[3]},{" TRIGGER(1) "}"));
    cr_expect_eq(s.body_count, 1);
    cr_expect_eq(collider_count(&s), 2);
    scene_close(&s);
    refused(NODES(COMPOUND("1,2") ",{" TRIGGER(0) "},{}"), "trigger.nodes[1]: node 2 has no trigger");
    refused(NODES(COMPOUND("3") ",{},{},{" TRIGGER(0) "}"), "trigger.nodes[0]: node 3 is not a descendant");
    refused(NODES(COMPOUND("0") ",{},{}"), "node 0 is not a descendant");
    refused(NODES("{" PHYSICS("'trigger':{}") "}"), "trigger.geometry: is missing");
}
