// The program `lintel`, with a plugin that misbehaves on purpose. A group's
// name says how:
//
//   slow      never finishes, but heeds `halted()`.
//   slow 0.6  works for 0.6 seconds, and then gets a mesh.
//   stubborn  never returns.
//   crash     aborts the process.

#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "clients/cli/program.h"
#include "systems/plugin_api.h"

namespace lintel {
namespace {

struct SlowSystem {
  static constexpr std::string_view kName = "slow.build";
  using Query = List<v1::Group>;
  using Reads = List<Named<v1::Node>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<SlowSystem>& node) noexcept {
    std::string_view name = node.GetNamed<v1::Node>(node.id())->name();
    if (name == "crash") std::abort();
    while (name == "stubborn") pause();
    if (!absl::ConsumePrefix(&name, "slow")) return;
    double seconds = 0;
    if (!absl::SimpleAtod(name, &seconds)) seconds = HUGE_VAL;
    const absl::Time end = absl::Now() + absl::Seconds(seconds);
    while (!node.halted() && absl::Now() < end) {
    }
    MeshBuilder mesh;
    Sketch(mesh, "body").Block({}, {1, 1, 1});
    node.Set(Parts::Of(node.meshes().Intern(std::move(mesh).Build())));
  }
};

}  // namespace
}  // namespace lintel

int main(int argc, char** argv) {
  std::vector<lintel::Plugin> plugins = lintel::StandardPlugins();
  plugins.emplace_back("slow").AddSystem<lintel::SlowSystem>();
  return lintel::RunProgram(argc, argv, plugins);
}
