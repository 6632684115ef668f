/* `carom run --json`, read back with Jansson. */
#include "import/scene.h"
#include "support.h"

#include <jansson.h>
#include <stdlib.h>

static void expect_body(json_t *body, const scene *s, size_t index)
{
    const char *name = "";
    json_t *node = NULL;
    double p[3] = {0}, q[4] = {0}, v[3] = {0}, w[3] = {0};
    json_error_t error;
    cr_assert_eq(json_unpack_ex(body, &error, JSON_STRICT, "{ss so s[FFF] s[FFFF] s[FFF] s[FFF]}", "name", &name,
                                "node", &node, "position", p, p + 1, p + 2, "rotation", q, q + 1, q + 2, q + 3,
                                "linear_velocity", v, v + 1, v + 2, "angular_velocity", w, w + 1, w + 2),
                 0, "%s", error.text);
    cr_expect_str_eq(name, s->bodies[index].name);
    cr_expect_eq(json_is_null(node) ? SCENE_NO_NODE : json_integer_value(node), s->bodies[index].node);

    const carom_body_state state = body_state(s, index);
    const carom_quat r = state.rotation;
    cr_expect(p[0] == state.position.x && p[1] == state.position.y && p[2] == state.position.z);
    cr_expect((float)q[0] == r.x && (float)q[1] == r.y && (float)q[2] == r.z && (float)q[3] == r.w);
    EXPECT_XYZ(state.linear_velocity, (float)v[0], (float)v[1], (float)v[2], 0);
    EXPECT_XYZ(state.angular_velocity, (float)w[0], (float)w[1], (float)w[2], 0);
}

static void expect_exact_state(const scene_recipe *recipe)
{
    scene s;
    cr_assert(scene_open(&s, recipe, SCENE_DEFAULT_OPTIONS), "%s", s.error);
    step_scene(&s, 50);

    const command_result *const result = CAROM("run", recipe->name, "--steps", "50", "--json");
    json_error_t error;
    json_t *const root = json_loads(result->out, 0, &error), *bodies = NULL;
    const char *hash = "";
    cr_assert_not_null(root, "%s%s", result->err, error.text);
    cr_assert_eq(json_unpack(root, "{ss so!}", "hash", &hash, "bodies", &bodies), 0);
    cr_expect_eq(strtoull(hash, NULL, 16), scene_hash(&s));
    cr_assert_eq(json_array_size(bodies), s.body_count);
    for (size_t i = 0; i < s.body_count; i++) expect_body(json_array_get(bodies, i), &s, i);
    json_decref(root);
    scene_close(&s);
}

Test(command, json_of_a_built_in_scene_is_exact) { expect_exact_state(scene_find("mixed")); }

Test(command, json_of_a_file_is_exact_and_keeps_odd_names)
{
    const scene_recipe recipe = gltf_recipe(CAROM_SOURCE_ROOT "/tests/tools/data/yard.gltf");
    expect_exact_state(&recipe);
    expect_text(CAROM("run", recipe.name, "--json")->out,
                "{\"name\": \"Boule \\\"légère\\\" \\\\ 球\\u000a\", \"node\": 2,");
}
