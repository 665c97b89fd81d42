#include "tests/faults/history.h"

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "clients/cpp/mirror.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

std::string Breach(size_t index, std::string_view what) {
  return absl::StrCat("update ", index, " ", what);
}

bool SameIncarnation(const v1::SceneUpdate& a, const v1::SceneUpdate& b) {
  return a.cursor().incarnation() == b.cursor().incarnation();
}

// The first sighting for which `breaks(previous update, sighting)`.
template <typename Rule>
std::string FindPair(const History& history, std::string_view what,
                     Rule breaks) {
  for (size_t i = 1; i < history.size(); ++i) {
    if (breaks(history[i - 1].update, history[i])) return Breach(i, what);
  }
  return "";
}

// What a viewer holds, worked out without the client library.
struct Holdings {
  // Returns false if the update brings something that is held already.
  bool Take(const v1::SceneUpdate& update) {
    if (update.reset()) *this = {};
    std::set<uint64_t> held;
    for (const auto& [handle, used] : meshes) {
      held.insert(used.begin(), used.end());
    }
    bool all_new = true;
    for (const v1::Mesh& mesh : update.meshes()) {
      all_new &= held.insert(mesh.id()).second;
    }
    for (const uint32_t handle : update.removed()) {
      ids.erase(handle);
      meshes.erase(handle);
    }
    for (const v1::NodeUpdate& node : update.nodes()) {
      if (!node.id().empty()) {
        all_new &= ids.emplace(node.handle(), node.id()).second;
      }
      if (node.has_parts()) meshes[node.handle()] = {};
      for (const v1::Part& part : node.parts().parts()) {
        meshes[node.handle()].push_back(part.mesh());
      }
    }
    return all_new;
  }

  std::map<uint32_t, std::string> ids;
  std::map<uint32_t, std::vector<uint64_t>> meshes;
};

}  // namespace

v1::ApplyRequest StepOf(int editor, int step) {
  v1::ApplyRequest batch;
  const auto add = [&](const std::string& edit) {
    batch.mutable_edits()->MergeFrom(Edits(edit));
  };
  for (const char* side : {"left", "right"}) {
    if (step > 1) {
      add(absl::StrFormat("delete:{id:'%s/%d/%d'}", side, editor, step - 1));
    }
    add(absl::StrFormat("create:{id:'%s/%d/%d', group:{}}", side, editor,
                        step));
  }
  // All the walls meet, so each step changes its neighbours' mitres too.
  const std::string wall =
      absl::StrFormat("id:'wall%d', wall:{start:{}, end:{x:%d, z:%f}}", editor,
                      2 * editor - 3, 1 + step * 1e-4);
  add(step == 1 ? "create:{parent:'level', " + wall + "}"
                : "update:{node:{" + wall + "}}");
  v1::Edit::Update& tag = *batch.add_edits()->mutable_update();
  tag.mutable_node()->set_id(absl::StrCat("wall", editor));
  tag.add_remove_extensions("test.Odd");
  if (step % 2 == 1) (*tag.mutable_node()->mutable_extensions())["test.Odd"];
  return batch;
}

std::string CheckOrdered(const History& history) {
  return FindPair(
      history, "goes back",
      [](const v1::SceneUpdate& last, const Sighting& next) {
        return next.update.revision() < last.revision() ||
               (SameIncarnation(last, next.update) &&
                next.update.cursor().sequence() < last.cursor().sequence());
      });
}

std::string CheckUnique(const History& history) {
  std::set<std::pair<std::string, uint64_t>> seen;
  Holdings holdings;
  for (size_t i = 0; i < history.size(); ++i) {
    const v1::SceneUpdate& update = history[i].update;
    const bool only_greets =
        history[i].reconnected &&
        update.from_sequence() == update.cursor().sequence();
    if (!seen.emplace(update.cursor().incarnation(), update.cursor().sequence())
             .second &&
        !only_greets) {
      return Breach(i, "repeats a sequence");
    }
    if (!holdings.Take(update)) return Breach(i, "repeats a node or a mesh");
  }
  return "";
}

std::string CheckNoGap(const History& history) {
  if (history.empty() || !history[0].update.reset()) {
    return Breach(0, "is no snapshot");
  }
  return FindPair(
      history, "leaves a gap",
      [](const v1::SceneUpdate& last, const Sighting& next) {
        return !next.update.reset() &&
               (!SameIncarnation(last, next.update) ||
                next.update.from_sequence() != last.cursor().sequence());
      });
}

std::string CheckAtomic(const History& history) {
  Holdings holdings;
  for (size_t i = 0; i < history.size(); ++i) {
    holdings.Take(history[i].update);
    std::map<std::string, std::vector<int>> markers;
    for (const auto& [handle, id] : holdings.ids) {
      const std::vector<std::string> parts = absl::StrSplit(id, '/');
      if (parts.size() == 3) markers[parts[1]].push_back(std::stoi(parts[2]));
    }
    uint64_t total = 0;
    for (const auto& [editor, steps] : markers) {
      if (steps.size() != 2 || steps[0] != steps[1]) {
        return Breach(i, "shows half a batch");
      }
      total += steps[0];
    }
    if (total != history[i].update.revision()) {
      return Breach(i, "is not at its revision");
    }
  }
  return "";
}

std::string CheckResumable(const History& history) {
  return FindPair(history, "starts again",
                  [](const v1::SceneUpdate& last, const Sighting& next) {
                    return next.update.reset() &&
                           SameIncarnation(last, next.update);
                  });
}

std::string CheckEndsAs(const History& history, const Model& fresh) {
  client::Mirror mirror;
  for (size_t i = 0; i < history.size(); ++i) {
    if (const absl::Status status = mirror.Apply(history[i].update);
        !status.ok()) {
      return Breach(i, status.message());
    }
  }
  return MirrorDifference(mirror, fresh);
}

}  // namespace lintel
