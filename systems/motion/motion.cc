#include "systems/motion/motion.h"

#include <algorithm>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/motion/keyframes.h"
#include "systems/opening/joinery.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

bool MovesTheNode(const v1::Motion& motion) {
  return motion.has_velocity() || motion.has_angular_velocity() ||
         motion.has_orbit() ||
         absl::c_any_of(motion.keyframes(), [](const v1::Keyframe& key) {
           return key.has_position() || key.has_rotation() || key.has_scale();
         });
}

bool NeverStops(const v1::Motion& motion) {
  return ToVec3(motion.velocity()) != Vec3{} ||
         ToVec3(motion.angular_velocity()) != Vec3{} ||
         ToVec3(motion.orbit().angular_velocity()) != Vec3{};
}

Transform OffsetAt(const v1::Motion& motion, double time,
                   const Transform& keyed) {
  const v1::Orbit& orbit = motion.orbit();
  const Vec3 centre = ToVec3(orbit.centre());
  const Quaternion round =
      Quaternion::Turn(ToVec3(orbit.angular_velocity()) * time);
  const Quaternion spin =
      Quaternion::Turn(ToVec3(motion.angular_velocity()) * time);
  return {ToVec3(motion.velocity()) * time + (centre - round.Rotate(centre)) +
              keyed.position,
          (orbit.turn() ? round : Quaternion{}) * spin * keyed.rotation,
          keyed.scale};
}

struct MotionSystem {
  static constexpr std::string_view kName = "motion";
  static constexpr Phase kPhase = Phase::kStep;
  using Query = List<With<v1::Motion>>;
  using Reads = List<Own<v1::Motion>>;
  using Writes = List<Movement, Openness>;

  void Update(Context<MotionSystem>& ctx) noexcept {
    ctx.ForEach([now = ctx.time()](NodeContext<MotionSystem>& node) {
      const v1::Motion& motion = *node.Get<v1::Motion>();
      const double time = std::max(now - motion.start_time(), 0.0);
      const Keyed keyed = EvaluateKeyframes(motion, time);
      if (MovesTheNode(motion)) {
        node.Set(Movement{OffsetAt(motion, time, keyed.offset)});
      }
      if (keyed.open) node.Set(Openness{*keyed.open + 0.0});
      if (keyed.finished && !NeverStops(motion)) node.Rest();
    });
  }
};

std::optional<Fault> CheckOrder(const v1::Motion& motion) {
  for (int i = 1; i < motion.keyframes_size(); ++i) {
    if (motion.keyframes(i).time() > motion.keyframes(i - 1).time()) continue;
    return Fault{absl::StrCat("keyframes[", i, "].time"),
                 "must be later than the one before"};
  }
  return std::nullopt;
}

}  // namespace

Plugin MotionPlugin() {
  Plugin plugin("motion");
  plugin.AddComponent<v1::Motion>({CheckOrder, MovesTheNode});
  plugin.AddSystem<MotionSystem>();
  return plugin;
}

}  // namespace lintel
