#include "analysis/marks.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "analysis/rooms.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

// Positions are compared to a millimetre.
auto PlaceOf(const PlacedNode* placed) {
  const PlacedNode& level = placed->level != nullptr ? *placed->level : *placed;
  const Vec3& at = placed->in_level.origin;
  return std::tuple(std::round(level.world.origin.y * 1e3),
                    std::string_view(level.id()), std::round(at.z * 1e3),
                    std::round(at.x * 1e3), std::string_view(placed->id()));
}

// Gives out the numbers of one letter, and skips marks that are taken.
class Counter {
 public:
  explicit Counter(const absl::flat_hash_set<std::string>& taken)
      : taken_(taken) {}

  std::string Next(std::string_view letter) {
    std::string mark;
    do {
      mark = absl::StrCat(letter, ++counts_[letter]);
    } while (taken_.contains(mark));
    return mark;
  }

 private:
  const absl::flat_hash_set<std::string>& taken_;
  std::map<std::string_view, int> counts_;
};

std::string ChosenMarkOf(const v1::Node& node) {
  const auto found = node.properties().find("mark");
  return found != node.properties().end() ? found->second.text() : "";
}

}  // namespace

// A bare opening is only a hole.
bool IsScheduled(const PlacedNode& placed) {
  return placed.node->traits->category == Traits::Class::kOpening &&
         !placed.node->parts.list.empty();
}

absl::StatusOr<Marks> MarksOf(const Model& model) {
  Model whole = Model::Of(model.snapshot);
  whole.omits_rooms = model.omits_rooms;
  RETURN_IF_ERROR(BuildRooms(whole));
  const std::deque<PlacedNode> nodes = PlaceVisible(whole);
  std::vector<const PlacedNode*> ordered;
  absl::flat_hash_set<std::string> chosen;
  for (const PlacedNode& placed : nodes) {
    if (placed.level != &placed && !IsScheduled(placed)) continue;
    ordered.push_back(&placed);
    chosen.insert(ChosenMarkOf(placed.node->look()));
  }
  std::ranges::sort(ordered, {}, PlaceOf);
  Marks marks;
  Counter counter(chosen);
  for (const PlacedNode* placed : ordered) {
    if (placed->level == placed) {
      for (const v1::Node* room : RoomsOn(whole, *placed->node)) {
        if (!marks.contains(room->id())) marks[room->id()] = counter.Next("R");
      }
      continue;
    }
    std::string& mark = marks[placed->node->look().id()];
    if (mark.empty()) mark = ChosenMarkOf(placed->node->look());
    if (mark.empty()) {
      mark = counter.Next(placed->node->counted_as() == "door" ? "D" : "W");
    }
  }
  return marks;
}

}  // namespace lintel
