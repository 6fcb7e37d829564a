// Raycasts, shapecasts, overlaps and debug lines.
#include "harness.h"

static twinstep_hit cast_down(const twinstep_kernel *kernel, double x, const twinstep_filter *filter) {
  twinstep_hit hit;
  OK(twinstep_hit_init(&hit, sizeof hit));
  OK(twinstep_kernel_raycast(kernel, &SIZED(ray, .origin = {x, 10, 0}, .direction = {0, -2, 0}), filter, &hit));
  return hit;
}

static void rays_obey_each_field_of_the_filter(twinstep_kernel *kernel) {
  const twinstep_id crate = CRATE;
  const char *other = "other";
  twinstep_hit hit = cast_down(kernel, 0, NULL);
  CHECK(hit.found && hit.entity == CRATE && hit.struct_size == sizeof hit);
  NEAR(hit.distance, 7.5, 1e-5);
  NEAR(hit.point.y, 2.5, 1e-5);
  NEAR(hit.normal.y, 1, 1e-5);
  CHECK(cast_down(kernel, 0, &SIZED(filter, .exclude = &crate, .exclude_count = 1)).entity == FLOOR);
  CHECK(cast_down(kernel, 0, &SIZED(filter, .layers = {&other, 1})).entity == FLOOR);
  CHECK(cast_down(kernel, 7, NULL).entity == FLOOR);
  CHECK(cast_down(kernel, 7, &SIZED(filter, .include_triggers = 1)).entity == GATE);
  CHECK(!cast_down(kernel, 100, NULL).found);

  for (int tick = 0; tick < 5; tick++) OK(twinstep_kernel_step(kernel, NULL, NULL));
  CHECK(cast_down(kernel, 0, &SIZED(filter, .at_tick = SET(1.5))).distance < cast_down(kernel, 0, NULL).distance - 0.1);
  FAILS(twinstep_kernel_raycast(kernel, &SIZED(ray, .direction = {0, 1, 0}), &SIZED(filter, .at_tick = SET(99)), &hit),
        TICK_NOT_RETAINED, "atTick", "99");
}

static void a_batch_has_a_hit_for_each_ray(const twinstep_kernel *kernel) {
  twinstep_ray rays[] = {
    SIZED(ray, .origin = {0, 10, 0}, .direction = {0, -1, 0}),
    SIZED(ray, .origin = {0, 10, 0}, .direction = {0, -1, 0}, .max_distance = SET(1)),
    SIZED(ray, .origin = {5, 10, 0}, .direction = {0, -1, 0}),
  };
  const twinstep_list *hits;
  OK(twinstep_kernel_raycast_many(kernel, rays, COUNT(rays), NULL, &hits));
  CHECK(hits->count == 3 && !TWINSTEP_AT(twinstep_hit, hits, 1)->found);
  CHECK(TWINSTEP_AT(twinstep_hit, hits, 0)->distance == cast_down(kernel, 0, NULL).distance);
  CHECK(TWINSTEP_AT(twinstep_hit, hits, 2)->entity == HERO);
  twinstep_free(hits);

  OK(twinstep_kernel_raycast_many(kernel, NULL, 0, NULL, &hits));
  CHECK(hits->count == 0 && hits->items == NULL);
  twinstep_free(hits);
  rays[2].direction.y = 0;
  FAILS(twinstep_kernel_raycast_many(kernel, rays, 3, NULL, &hits), INVALID_ARGUMENT, "rays[2].direction", "length 0");
}

static void shapes_take_their_size_and_rotation(const twinstep_kernel *kernel) {
  const twinstep_vec3 down = {0, -1, 0};
  twinstep_query_shape pole = SIZED(query_shape, .shape = &SIZED(shape, .type = TWINSTEP_SHAPE_BOX),
    .size = SET({4, 1, 1}), .position = {-9, 5, 0});
  twinstep_hit hit = SIZED(hit, );
  OK(twinstep_kernel_shapecast(kernel, &pole, &down, INFINITY, NULL, &hit));
  CHECK(hit.found && hit.entity == FLOOR);
  NEAR(hit.distance, 4.5, 1e-2);
  pole.rotation = (twinstep_field_quat)SET({0, 0, 1, 1});
  OK(twinstep_kernel_shapecast(kernel, &pole, &down, 10, NULL, &hit));
  NEAR(hit.distance, 3, 1e-2);
  OK(twinstep_kernel_shapecast(kernel, &pole, &down, 2, NULL, &hit));
  CHECK(!hit.found);

  const twinstep_list *ids;
  pole.position = (twinstep_vec3){0, 1, 0};
  OK(twinstep_kernel_overlap(kernel, &pole, NULL, &ids));
  CHECK(ids->count == 2 && *TWINSTEP_AT(twinstep_id, ids, 0) == FLOOR && *TWINSTEP_AT(twinstep_id, ids, 1) == CRATE);
  twinstep_free(ids);
}

void test_queries(void) {
  twinstep_kernel *kernel = room();
  rays_obey_each_field_of_the_filter(kernel);
  a_batch_has_a_hit_for_each_ray(kernel);
  shapes_take_their_size_and_rotation(kernel);

  const twinstep_list *lines;
  size_t bytes = 0;
  OK(twinstep_kernel_debug_lines(kernel, &lines));
  CHECK(lines->count >= 3 * 12 && lines->stride == 6 * sizeof(float));
  OK(twinstep_kernel_memory_bytes(kernel, &bytes));
  CHECK(bytes > 0);
  twinstep_free(lines);
  twinstep_free(kernel);
}
