#include "analysis/check/check.h"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "analysis/answers.h"
#include "analysis/check/drops.h"
#include "analysis/check/passages.h"
#include "analysis/check/reach.h"
#include "analysis/check/shelter.h"
#include "analysis/rooms.h"
#include "analysis/switched_on.h"
#include "kernel/geometry/work.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

// The depth of a clash is not kept, so the clashes are found again at wider
// tolerances. The figure is the widest at which one still is a clash.
absl::Status CheckClashes(check::Survey& survey) {
  constexpr double kDepths[] = {0.02, 0.05, 0.1, 0.2, 0.5};
  ASSIGN_OR_RETURN(
      const World* built,
      survey.model.snapshot->Get<SwitchedOn<v1::ClashOptions>>().Build());
  const Diagnostics clashes = ClashesIn(*built);
  const double tolerance = survey.model.resources->clashes().tolerance();
  std::map<std::string, double> depths;
  World world(*built);
  for (const double depth : kDepths) {
    if (depth <= tolerance || clashes.empty()) continue;
    auto resources =
        std::make_shared<v1::Resources>(*world.scene().resources());
    resources->mutable_clashes()->set_tolerance(depth);
    world.Apply({ReplaceResources{std::move(resources)}});
    if (world.Update().stopped) return absl::CancelledError();
    for (const Diagnostic& clash : ClashesIn(world)) {
      depths[clash.message] = depth;
    }
  }
  for (const auto& [code, nodes, message, note] : clashes) {
    std::string_view problem = absl::StripPrefix(message, nodes.front() + ": ");
    const bool crosses = absl::ConsumeSuffix(&problem, "; split them there");
    survey.Add(code, nodes, std::max(depths[message], tolerance), tolerance,
               "m",
               absl::StrCat(problem, " by over $0, where the tolerance is $1"),
               crosses ? "split them where they cross"
                       : "move one of them, or make it smaller");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::CheckSceneResponse> Answer(const Model& model,
                                              const v1::CheckSceneRequest&) {
  RETURN_IF_ERROR(BuildRooms(model));
  check::Survey survey(model);
  const std::vector<check::Stair> stairs = StairsOf(survey);
  CheckReach(stairs, survey);
  CheckPassages(stairs, survey);
  CheckWindows(survey);
  CheckCover(survey);
  CheckEnclosure(survey);
  CheckDrops(survey);
  for (const check::Stair& stair : stairs) {
    if (!Work::Halted()) CheckStair(stair, survey);
  }
  RETURN_IF_ERROR(CheckClashes(survey));
  std::ranges::stable_sort(survey.findings, {}, [](const v1::Finding& finding) {
    return std::tie(finding.code(), finding.nodes(0));
  });
  v1::CheckSceneResponse response;
  for (v1::Finding& finding : survey.findings) {
    const auto is_skipped = [&](const std::string& start) {
      return finding.code().starts_with(start);
    };
    if (std::ranges::none_of(survey.limits.skip(), is_skipped)) {
      *response.add_findings() = std::move(finding);
    }
  }
  return response;
}

}  // namespace lintel
