// Reading a pose.
#include "harness.h"

static twinstep_pose pose_of(const twinstep_kernel *kernel, twinstep_id id) {
  twinstep_pose pose = SIZED(pose, .position = {9, 9, 9});
  const size_t before = allocations;
  OK(twinstep_kernel_pose(kernel, id, &pose));
  CHECK(allocations == before);
  return pose;
}

void test_poses(void) {
  twinstep_kernel *kernel = kernel_of(JSON({"entities": [
    {"id": "top", "transform": {"position": [1, 2, 3]}, "rigidBody": {"angularVelocity": [0, 4, 0]}}
  ]}));
  twinstep_id top;
  OK(twinstep_id_from_name("top", &top));
  OK(twinstep_kernel_prepare(kernel, 1, NULL, NULL));
  CHECK(pose_of(kernel, top).position.y == 2);
  OK(twinstep_kernel_commit(kernel));

  const twinstep_entity *entity;
  const twinstep_pose pose = pose_of(kernel, top);
  OK(twinstep_kernel_get(kernel, top, &entity));
  CHECK(pose.found && pose.position.y < 2 && pose.rotation.y > 0);
  CHECK(memcmp(&pose.position, &entity->position.value, sizeof pose.position) == 0);
  CHECK(memcmp(&pose.rotation, &entity->rotation.value, sizeof pose.rotation) == 0);

  const twinstep_pose none = pose_of(kernel, 7);
  CHECK(!none.found && none.position.x == 0 && none.rotation.w == 0);
  twinstep_free(entity);
  twinstep_free(kernel);
}
