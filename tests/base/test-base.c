#include "base/json.h"
#include "base/names.h"
#include "base/parallel.h"

static void
test_natural_order(void)
{
    const char *names[] = {"a", "a/z", "a.png", "a01", "a1", "a2", "A3", "a10", "a99999999999999999999",
                           "b", "按钮"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        for (guint j = 0; j < G_N_ELEMENTS(names); j++) {
            int order = snug_name_compare(names[i], names[j]);
            g_assert_cmpint((order > 0) - (order < 0), ==, (i > j) - (i < j));
        }
}

static void
test_contained_names(void)
{
    const char *escaping[] = {"", "/etc/x", "../x", "a/../../x", "a\\..\\x", "C:x", "a/.."};
    for (guint i = 0; i < G_N_ELEMENTS(escaping); i++)
        g_assert_false(snug_name_is_contained(escaping[i]));
    g_assert_true(snug_name_is_contained("a/..b/c..png"));
}

static void
test_relative_paths(void)
{
    const char *cases[][3] = {
        {"/a/b/c", "/a", "b/c"}, {"/a", "/a", "."}, {"/a", "/a/b/c", "../.."}, {"/ab/x", "/a", "../ab/x"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *relative = snug_path_relative(cases[i][0], cases[i][1]);
        g_autofree char *back = snug_path_resolve(relative, cases[i][1]);
        g_assert_cmpstr(relative, ==, cases[i][2]);
        g_assert_cmpstr(back, ==, cases[i][0]);
    }
}

static void
test_json_round_trip(void)
{
    const char *awkward = "a&b\"\\\n按钮";
    SnugJsonWriter *writer = snug_json_writer_new(1);
    snug_json_begin_object(writer, awkward);
    snug_json_put_string(writer, "text", awkward);
    snug_json_put_number(writer, "half", -1.05);
    g_autoptr(GBytes) text = snug_json_writer_finish(writer);
    g_autoptr(JsonObject) root = snug_json_parse(text, NULL);
    JsonObject *inner = snug_json_get_object(root, awkward);
    g_assert_cmpstr(snug_json_get_string(inner, "text"), ==, awkward);
    g_assert_cmpfloat_with_epsilon(snug_json_get_number(inner, "half", 0), -1.05, 1e-9);
}

static void
test_json_escapes(void)
{
    static const char *const cases[][2] = {{"\\ud83d\\ude00\\u6309", "😀按"},
                                           {"\\\\ud800", "\\ud800"},
                                           {"\\ud800x"},
                                           {"\\udc00"},
                                           {"\\ud800\\u0041"},
                                           {"ui\\units"},
                                           {"\\377"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        char *json = g_strdup_printf("{\"a\": \"%s\"}", cases[i][0]);
        g_autoptr(GBytes) text = g_bytes_new_take(json, strlen(json));
        g_autoptr(JsonObject) root = snug_json_parse(text, NULL);
        g_assert_cmpint(root != NULL, ==, cases[i][1] != NULL);
        g_assert_cmpstr(snug_json_get_string(root, "a"), ==, cases[i][1]);
    }
}

static void
test_json_depth_limit(void)
{
    g_autoptr(GBytes) text = g_bytes_new_take(g_strnfill(1000000, '['), 1000000);
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_json_parse(text, &error));
    g_assert_error(error, SNUG_ERROR, SNUG_ERROR_LIMIT);
}

static void
test_json_repeated_keys(void)
{
    GString *keys = g_string_new("{");
    for (int i = 0; i < 4000; i++)
        g_string_append_printf(keys, "\"%d\": 0,", MIN(i, 2000));
    g_autoptr(GBytes) text = g_string_free_to_bytes(g_string_append(keys, "\"end\": 0}"));
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_json_parse(text, &error));
    g_assert_error(error, SNUG_ERROR, SNUG_ERROR_LIMIT);
}

static void
add_index(guint index, gpointer sum)
{
    g_atomic_int_add((int *)sum, (int)index);
}

static void
run_inner_loop(guint index, gpointer sum)
{
    snug_parallel_for(100, add_index, sum);
}

static void
test_nested_loops(void)
{
    for (guint jobs = 1; jobs <= 8; jobs *= 2) {
        int sum = 0;
        snug_parallel_set_jobs(jobs);
        snug_parallel_for(50, run_inner_loop, &sum);
        g_assert_cmpint(sum, ==, 50 * 4950);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/names/natural-order", test_natural_order);
    g_test_add_func("/names/contained", test_contained_names);
    g_test_add_func("/names/relative-paths", test_relative_paths);
    g_test_add_func("/json/round-trip", test_json_round_trip);
    g_test_add_func("/json/escapes", test_json_escapes);
    g_test_add_func("/json/depth-limit", test_json_depth_limit);
    g_test_add_func("/json/repeated-keys", test_json_repeated_keys);
    g_test_add_func("/parallel/nested-loops", test_nested_loops);
    return g_test_run();
}
