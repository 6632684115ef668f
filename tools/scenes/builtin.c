/* The table of built-in scenes. */
#include "scenes/parts.h"

#include <string.h>

static const scene_recipe recipes[] = {
    {"pyramid", "one pyramid of 3,081 crates", 200, build_pyramid},
    {"pyramids", "225 pyramids of 45 crates each", 100, build_pyramids},
    {"balls", "10,140 balls poured into a bin", 240, build_balls},
    {"mixer", "3,872 boxes stirred by a paddle", 300, build_mixer},
    {"mixed", "100 balls, boxes, capsules and compounds, and a conveyor", 300, build_mixed},
    {"cradle", "an impact passes down a row of touching elastic balls", 300, build_cradle},
    {"billiards", "a break on a pool table with cushions and no pockets", 600, build_billiards},
    {"asteroids", "16,000 elastic rocks of three sizes, locked to a plane", 240, build_asteroids},
    {"gas", "15,625 elastic atoms in a closed room", 240, build_gas},
    {"rocks", "3,200 convex rocks poured into a bin", 240, build_rocks},
    {"terrain", "2,500 balls, boxes, capsules, drums and rocks on hills", 300, build_terrain},
    {"pendulum", "Newton's cradle, hanging from hinges", 600, build_pendulum},
    {"net", "a net of 4,096 knots, held at its rim, catches 64 balls", 240, build_net},
    {"ragdolls", "144 ragdolls of 11 parts each fall in piles", 360, build_ragdolls},
    {"car", "a sprung, steered and driven car crosses hills", 600, build_car},
    {"harbour", "100 bodies of eight shapes float in a basin, in a breeze", 300, build_harbour},
    {"rally", "100 cars, tanks and motorbikes circle on hills", 600, build_rally},
    {"tumble", "242 ragdolls fall on hills", 240, build_tumble},
    {"carts", "196 carts with four driven wheels each cross hills", 240, build_carts},
    {"bridges", "49 bridges of hinged planks catch 490 crates", 240, build_bridges},
    {"furniture", "512 chairs, tables and stools fall into a bin", 240, build_furniture},
    {"blast", "1,331 convex shards burst over hills", 240, build_blast},
    {"breach", "three cannonballs go through a wall of 1,584 bricks", 240, build_breach},
    {"poles", "256 poles, beams and pipes topple on finely meshed ground", 240, build_poles},
    {"town", "40 stones are thrown in a town where 2,400 crates sleep", 360, build_town},
    {"clutter", "20 balls, boxes, capsules, drums and rocks in a bin", 300, build_clutter},
    {"ragdoll", "one ragdoll falls to the floor", 180, build_ragdoll},
};

const scene_recipe *scene_builtin(size_t index)
{
    return index < sizeof recipes / sizeof *recipes ? &recipes[index] : NULL;
}

const scene_recipe *scene_find(const char *name)
{
    for (size_t i = 0; scene_builtin(i); i++)
        if (strcmp(recipes[i].name, name) == 0) return &recipes[i];
    return NULL;
}
