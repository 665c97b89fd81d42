// A server with one plugin more: balls that fall, and groups that drop them.

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "balls.pb.h"
#include "clients/cli/program.h"
#include "systems/plugin_api.h"

namespace example {

using namespace lintel;  // NOLINT(google-build-using-namespace)

struct MeshSystem {
  static constexpr std::string_view kName = "ball.mesh";
  using Query = List<Ball>;
  using Reads = List<Own<Ball>>;
  using Writes = List<Parts, Occupancy>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const double radius = node.Get<Ball>()->radius();
    MeshBuilder mesh;
    AddSphere(radius, /*sides=*/24, "skin", mesh);
    SetMesh(node, std::move(mesh).Build());
    node.Set(Occupancy{{{Ellipse({radius, radius}, 24), {-radius, radius}}}});
  }
};

void DrawBall(const NodeInPlan& ball, const PlanSheet& sheet) {
  const double radius = ball.view.Get<Ball>()->radius();
  sheet.Begin("ball", ball.id);
  sheet.Polygon({Placed(ball.placement, Ellipse({radius, radius}, 24))}, {});
  sheet.End();
}

constexpr Traits kBallTraits = {
    .category = Traits::Class::kFurnishing,
    .ifc_class = "IfcFurniture",
    .measure =
        [](const NodeView& ball) {
          return Takeoff{.length = 2 * ball.Get<Ball>()->radius()};
        },
    .draw = DrawBall};

struct Fall {
  static constexpr std::string_view kName = "_Fall";
  friend bool operator==(const Fall&, const Fall&) = default;

  double depth = 0;
  double speed = 0;
};

struct GravitySystem {
  static constexpr std::string_view kName = "ball.gravity";
  static constexpr Phase kPhase = Phase::kStep;
  using Query = List<Ball>;
  using Reads = List<Own<Ball>, Own<v1::Transform>, Global<Gravity>>;
  using Writes = List<Fall, Placement>;

  void Update(Context<GravitySystem>& ctx) noexcept {
    ctx.ForEach([dt = ctx.elapsed()](NodeContext<GravitySystem>& node) {
      const double height = ToTransform(node.Get<v1::Transform>()).position.y;
      const double room = std::max(height - node.Get<Ball>()->radius(), 0.0);
      const Fall* before = node.GetPrevious<Fall>();
      Fall fall = before != nullptr ? *before : Fall{};
      fall.speed += node.GetGlobal<Gravity>().acceleration() * dt;
      fall.depth += fall.speed * dt;
      if (fall.depth >= room) {
        fall = {.depth = room};
        node.Rest();
      }
      node.Set(fall);
      node.Set(Placement{Frame::At({0, -fall.depth, 0})});
    });
  }
};

struct Timer {
  static constexpr std::string_view kName = "_Timer";
  friend bool operator==(const Timer&, const Timer&) = default;

  double left = 0;
  uint64_t dropped = 0;
};

struct TimerSystem {
  static constexpr std::string_view kName = "dropper.timer";
  static constexpr Phase kPhase = Phase::kStep;
  using Query = List<v1::Group, With<Dropper>>;
  using Reads = List<Own<Dropper>>;
  using Writes = List<Timer, Offspring>;

  void Update(Context<TimerSystem>& ctx) noexcept {
    ctx.ForEach([&, dt = ctx.elapsed()](NodeContext<TimerSystem>& node) {
      const Dropper& dropper = *node.Get<Dropper>();
      const Timer* before = node.GetPrevious<Timer>();
      Timer timer = before != nullptr ? *before : Timer{};
      timer.left -= dt;
      if (timer.left <= 0) {
        v1::Node ball = NodeOfKind(dropper.ball());
        ball.mutable_transform()->mutable_position()->set_y(dropper.height());
        node.Spawn(timer.dropped, std::move(ball));
        if (timer.dropped >= kept) node.Despawn(timer.dropped - kept);
        timer = {timer.left + dropper.interval(), timer.dropped + 1};
      }
      node.Set(timer);
    });
  }

  uint64_t kept;
};

Plugin BallsPlugin() {
  Plugin plugin("balls");
  plugin.AddKind<Ball>({}, {{.slot = "skin", .color = "#e4572e"}});
  plugin.Describe<Ball>(kBallTraits);
  plugin.AddComponent<Dropper>();
  plugin.AddResource<Gravity>();
  plugin.AddSystem<MeshSystem>();
  plugin.AddSystem<GravitySystem>();
  plugin.AddSystem<TimerSystem>(/*kept=*/uint64_t{5});
  return plugin;
}

}  // namespace example

int main(int argc, char** argv) {
  std::vector<lintel::Plugin> plugins = lintel::StandardPlugins();
  plugins.push_back(example::BallsPlugin());
  return lintel::RunProgram(argc, argv, plugins);
}
