// An engine's code, with exceptions switched off.
#include <cstdio>
#include <twinstep.hpp>

using namespace twinstep;

int main() {
  const Collider box(Shape(TWINSTEP_SHAPE_BOX));
  Result<Kernel> room = Kernel::try_create({
      Entity(1).scale({20, 1, 20}).collider(box),
      Entity(2).position({0, 5, 0}).rigid_body(RigidBody().mass(30)).collider(box),
  });
  if (!room) return 1;
  for (int tick = 0; tick < 60; tick++) {
    if (!room->try_step()) return 1;
  }
  const Result<std::optional<twinstep_pose>> pose = room->try_pose(2);
  if (!pose || !*pose) return 1;
  std::printf("y = %.1f\n", (*pose)->position.y);

  const Result<Output> late = room->try_prepare(1);
  std::printf("%s, %zu moved\n", late.error().code, late->moved().size());
  Result<Kernel> refused = Kernel::try_create({Entity(1).rigid_body(RigidBody().mass(-1))});
  std::printf("%s, then %s\n", refused.error().path, refused->try_step().error().message);
}
