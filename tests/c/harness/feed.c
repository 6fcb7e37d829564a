// Vehicles, and a client that predicts the whole room.
#include "harness.h"

enum { CAR = 9 };

static void add_car(twinstep_kernel *kernel) {
  twinstep_wheel wheels[4];
  for (int i = 0; i < 4; i++) {
    wheels[i] = SIZED(wheel, .position = SET({i % 2 ? 0.8 : -0.8, -0.2, i < 2 ? 1.2 : -1.2}), .radius = SET(0.3),
                      .steers = SET(i < 2), .driven = SET(1));
  }
  const double rotations[] = {0, 0, 0, 7};
  twinstep_vehicle vehicle =
      SIZED(vehicle, .wheels = SET({wheels, 4, 0}), .max_engine_force = SET(2000), .wheel_rotations = SET({rotations, 4}));
  twinstep_rigid_body body = SIZED(rigid_body, .mass = SET(1000));
  twinstep_entity car =
      SIZED(entity, .id = CAR, .position = SET({-10, 0.7, -10}), .rigid_body = SET(&body), .vehicle = SET(&vehicle));
  twinstep_input *input = input_of("{}");
  OK(twinstep_input_set(input, &car));
  OK(twinstep_kernel_step(kernel, input, NULL));

  wheels[1].radius.op = TWINSTEP_KEEP;
  FAILS(twinstep_input_set(input, &car), INVALID_ARGUMENT, "set[1].vehicle.wheels[1].radius", "");
  vehicle.wheels.value.count = 33;
  FAILS(twinstep_input_set(input, &car), BUDGET_EXCEEDED, "set[1].vehicle.wheels", "32");
  twinstep_free(input);
}

static twinstep_input *throttle(double level) {
  twinstep_input *input = input_of("{}");
  OK(twinstep_input_control(input, &SIZED(control, .entity = CAR, .throttle = level)));
  return input;
}

static void a_car_drives_and_reads_back(void) {
  twinstep_kernel *kernel = room(), *copy;
  twinstep_input *input = throttle(1), *bad = throttle(NAN);
  const twinstep_output *output, *corrected;
  const twinstep_list *entities;
  const twinstep_entity *car;
  add_car(kernel);
  for (int i = 0; i < 19; i++) OK(twinstep_kernel_step(kernel, input, NULL));
  OK(twinstep_kernel_step(kernel, input, &output));
  const twinstep_vehicle_report *report = TWINSTEP_AT(twinstep_vehicle_report, &output->vehicles, 0);
  const twinstep_wheel_report *wheel = TWINSTEP_AT(twinstep_wheel_report, &report->wheels, 3);
  CHECK(output->vehicles.count == 1 && report->entity == CAR && report->wheels.count == 4);
  CHECK(wheel->ground.op == TWINSTEP_SET && wheel->ground.value == FLOOR && wheel->steer == 0 && wheel->slip == 0);
  NEAR(report->speed, 2, 0.02);
  NEAR(wheel->suspension_length, 0.2, 0.01);
  NEAR(wheel->rotation, 7 + 1 / 0.3, 0.1);

  OK(twinstep_kernel_get(kernel, CAR, &car));
  const twinstep_vehicle *vehicle = car->vehicle.value;
  CHECK(TWINSTEP_AT(twinstep_wheel, &vehicle->wheels.value, 3)->position.value.x == 0.8);
  CHECK(vehicle->wheel_rotations.value.items[3] == wheel->rotation && vehicle->max_speed.value == 40);
  OK(twinstep_kernel_entities(kernel, &entities));
  OK(twinstep_kernel_new(NULL, entities->items, entities->count, &copy));
  twinstep_free(car);
  OK(twinstep_kernel_get(copy, CAR, &car));
  CHECK(car->vehicle.value->wheels.value.count == 4);

  OK(twinstep_kernel_step(kernel, bad, &corrected));
  CHECK(strcmp(TWINSTEP_AT(twinstep_correction, &corrected->corrections, 0)->code, "physics.control_invalid") == 0);
  const void *owned[] = {kernel, copy, input, bad, output, corrected, entities, car};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}

static twinstep_prediction_info progress(const twinstep_room_predictor *client) {
  twinstep_prediction_info info = SIZED(prediction_info, );
  OK(twinstep_room_predictor_info(client, &info));
  return info;
}

static void a_client_is_corrected_onto_the_servers_bits(void) {
  twinstep_kernel *server = room(), *present;
  twinstep_input *ahead = throttle(1), *back = throttle(-1);
  twinstep_feed *feed;
  twinstep_room_predictor *client;
  const twinstep_bytes *welcome, *taken;
  const twinstep_confirmation *confirmation;
  const twinstep_output *output;
  add_car(server);
  OK(twinstep_feed_new(server, &feed));
  OK(twinstep_feed_welcome(feed, server, NULL, 0, &welcome));
  OK(twinstep_room_predictor_new(welcome->data, welcome->size, NULL, &client));
  OK(twinstep_room_predictor_set_max_ticks_ahead(client, 12));
  OK(twinstep_room_predictor_set_easing(client, 0.5, 10));
  for (int i = 0; i < 12; i++) OK(twinstep_room_predictor_predict(client, ahead, NULL));
  OK(twinstep_room_predictor_predict(client, ahead, &output));
  CHECK(output->tick == 13 && progress(client).waiting);

  twinstep_bool found;
  twinstep_vec3 guessed, kept, eased;
  twinstep_quat rotation;
  OK(twinstep_room_predictor_draw_pose(client, CAR, 1, &found, &guessed, &rotation));
  for (int i = 0; i < 12; i++) OK(twinstep_kernel_step(server, back, NULL));
  OK(twinstep_feed_take(feed, &taken));
  FAILS(twinstep_room_predictor_confirm(client, taken->data, taken->size - 1, NULL), CORRUPT_DATA, "bytes", "checksum");
  OK(twinstep_room_predictor_confirm(client, taken->data, taken->size, &confirmation));
  // The crate has landed in those ticks.
  CHECK(!confirmation->desynced && confirmation->events.count >= 1 && confirmation->impacts.count == 0);
  CHECK(progress(client).confirmed_tick == 13 && progress(client).desynced_tick.op != TWINSTEP_SET);
  OK(twinstep_room_predictor_fork(client, &present));
  CHECK(same_state(present, server));

  OK(twinstep_room_predictor_draw_pose(client, CAR, 1, &found, &kept, &rotation));
  OK(twinstep_room_predictor_ease(client, 0.5));
  OK(twinstep_room_predictor_draw_pose(client, CAR, 1, &found, &eased, &rotation));
  CHECK(found && guessed.z > -9.7);
  NEAR(kept.z, guessed.z, 1e-9);
  NEAR(eased.z, -10, 0.01);
  OK(twinstep_room_predictor_draw_pose(client, 77, 1, &found, &eased, &rotation));
  CHECK(!found);
  OK(twinstep_room_predictor_rejoin(client, welcome->data, welcome->size));
  CHECK(progress(client).tick == 1);

  // A feed may outlive its kernel.
  const void *owned[] = {server, present, ahead, back, feed, client, welcome, taken, confirmation, output};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}

static void a_welcome_leaves_out_the_levels_meshes(void) {
  twinstep_kernel *level =
      kernel_of(JSON({"entities": [{"id": 1, "collider": {"shape": {"type": "mesh", "vertices": [0, 0, 0, 1, 0, 0, 0, 0, 1]}}}]}));
  twinstep_feed *feed;
  twinstep_room_predictor *client;
  const twinstep_list *hashes;
  const twinstep_bytes *welcome;
  OK(twinstep_feed_new(level, &feed));
  OK(twinstep_kernel_mesh_hashes(level, &hashes));
  OK(twinstep_feed_welcome(feed, level, hashes->items, hashes->count, &welcome));
  const char *hash = TWINSTEP_AT(twinstep_hash, hashes, 0)->hex;
  FAILS(twinstep_room_predictor_new(welcome->data, welcome->size, NULL, &client), INVALID_ARGUMENT, "level", hash);
  OK(twinstep_room_predictor_new(welcome->data, welcome->size, level, &client));
  const void *owned[] = {feed, level, client, hashes, welcome};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}

void test_feed(void) {
  a_car_drives_and_reads_back();
  a_client_is_corrected_onto_the_servers_bits();
  a_welcome_leaves_out_the_levels_meshes();
}
