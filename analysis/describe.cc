#include "analysis/describe.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "analysis/bodies.h"
#include "analysis/room_map.h"
#include "analysis/rooms.h"
#include "analysis/scope.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

// Lines are kept in this order when not all fit.
enum Rank { kSummary, kLevels, kWarnings, kRooms, kOpenings, kThings, kWalls };

std::string Metres(double length) {
  return absl::StrCat(std::round(length * 100) / 100 + 0.0);
}

// Returns text as a JSON string of at most about `longest` bytes, in which
// nothing can start a line or hide from a reader.
std::string Quoted(std::string_view text, size_t longest = 80) {
  std::string quoted = "\"";
  for (size_t next = 0; next < text.size();) {
    if (next >= longest) return quoted + "…\"";
    const size_t start = next;
    UChar32 character = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is within ICU's macro.
    U8_NEXT_OR_FFFD(text.data(), next, text.size(), character);
    if ((U_GET_GC_MASK(character) &
         (U_GC_C_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0) {
      absl::StrAppendFormat(&quoted, "\\u%04x",
                            character > 0xffff ? 0xfffd : character);
    } else {
      absl::StrAppend(&quoted,
                      character == '"' || character == '\\' ? "\\" : "",
                      text.substr(start, next - start));
    }
  }
  return quoted + "\"";
}

std::string Id(std::string_view id) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-@/$.", c);
  };
  return std::ranges::all_of(id, is_plain) ? std::string(id) : Quoted(id, 256);
}

std::string Counted(size_t count, std::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Named(std::string_view id, std::string_view name) {
  return absl::StrCat(Id(id), name.empty() ? "" : " " + Quoted(name));
}

std::string Extent(const Box& box) {
  return absl::StrCat("x ", Metres(box.min.x), "..", Metres(box.max.x), ", z ",
                      Metres(box.min.y), "..", Metres(box.max.y));
}

// Returns the side of the scene that a direction points to, where north is -Z.
std::string_view SideOf(Vec2 direction) {
  if (std::abs(direction.x) > std::abs(direction.y)) {
    return direction.x > 0 ? "east" : "west";
  }
  return direction.y > 0 ? "south" : "north";
}

class Description {
 public:
  Description(const Model& model, std::string_view only_room)
      : model_(model),
        only_room_(only_room),
        nodes_(PlaceVisible(model)),
        rooms_(model, nodes_) {
    for (const PlacedPart& part : PlaceParts(nodes_)) {
      bounds_[part.owner].Add(part.bounds);
      all_.Add(part.bounds);
    }
    for (const PlacedNode& placed : nodes_) File(placed);
    for (const PlacedRoom& room : rooms_.rooms()) {
      if (IsWanted(room)) by_level_[room.level].push_back(&room);
    }
  }

  bool has_room() const { return !by_level_.empty(); }

  std::string Text(size_t most) {
    AddSummary();
    for (const PlacedNode& placed : nodes_) {
      if (placed.level == &placed && !placed.node->carrier) AddLevel(placed);
    }
    if (only_room_.empty()) AddThings(loose_[nullptr], "");
    AddWarnings();
    return Within(most);
  }

 private:
  struct Line {
    Rank rank;
    std::string text;
  };
  using Nodes = std::vector<const PlacedNode*>;

  bool IsWanted(const PlacedRoom& room) const {
    return only_room_.empty() || room.node->name() == only_room_ ||
           room.node->id() == only_room_ || room.id() == only_room_ ||
           room.id() == absl::StrCat(only_room_, "_zone");
  }

  // Puts a node under the rooms that it is in or beside, or else under its
  // level.
  void File(const PlacedNode& placed) {
    const std::string_view kind = placed.node->counted_as();
    const bool is_opening =
        IsOpening(placed, "door") || IsOpening(placed, "window");
    if (!is_opening && !bounds_.contains(&placed)) return;
    std::array<const PlacedRoom*, 2> rooms = {};
    if (is_opening) {
      rooms = rooms_.Beside(placed);
    } else if (kind != "wall" && kind != "slab" && kind != "roof") {
      const Box3& box = bounds_[&placed];
      rooms[0] = rooms_.At({box.centre().x, box.min.y + 0.1, box.centre().z});
    }
    if (rooms[0] == nullptr) loose_[placed.level].push_back(&placed);
    for (const PlacedRoom* room : rooms) {
      if (room != nullptr) contents_[room].push_back(&placed);
    }
  }

  void AddSummary() {
    std::string text = absl::StrCat(Counted(nodes_.size(), "node"), ", ",
                                    Counted(rooms_.rooms().size(), "room"));
    if (!all_.empty()) {
      absl::StrAppend(&text, "; ", Extent(all_.plan()), ", y ",
                      Metres(all_.min.y), "..", Metres(all_.max.y));
    }
    lines_.push_back(
        {kSummary, text + ". Metres; +x is east, +z south, y up."});
    const auto& parameters = model_.parameters->by_name();
    for (const auto& [name, each] : std::map<std::string, v1::Parameter>(
             parameters.begin(), parameters.end())) {
      const bool has_range = each.has_min() && each.has_max();
      lines_.push_back(
          {kOpenings,
           absl::StrCat(
               "parameter ", name, " = ", each.value(),
               has_range ? absl::StrCat(" (", each.min(), "..", each.max(), ")")
                         : "")});
    }
  }

  void AddLevel(const PlacedNode& level) {
    const std::vector<const PlacedRoom*>& rooms = by_level_[&level];
    if (!only_room_.empty() && rooms.empty()) return;
    double area = 0;
    for (const PlacedRoom* room : rooms) area += room->node->room().area();
    lines_.push_back(
        {kLevels,
         absl::StrCat("level ", Named(level.id(), level.node->look().name()),
                      ": y ", Metres(level.world.origin.y), ", ",
                      Metres(level.node->look().level().height()), " high, ",
                      Counted(rooms.size(), "room"), ", ", Metres(area),
                      " m²")});
    for (const PlacedRoom* room : rooms) AddRoom(*room);
    if (only_room_.empty()) AddThings(loose_[&level], "  ");
  }

  void AddRoom(const PlacedRoom& room) {
    const Box box = BoundsOf(room.shape.outline);
    const v1::Room& figures = room.node->room();
    const bool is_rectangle =
        figures.area() > 0.99 * box.size().x * box.size().y;
    lines_.push_back(
        {kRooms,
         absl::StrCat("  room ", Named(room.id(), room.node->name()), ": ",
                      is_rectangle ? "" : "within ", Metres(box.size().x),
                      " × ", Metres(box.size().y), ", ", Metres(figures.area()),
                      " m², ", Metres(figures.clear_height()), " high, ",
                      Extent(box))});
    Nodes things;
    for (const PlacedNode* placed : contents_[&room]) {
      if (placed->node->traits->category == Traits::Class::kOpening) {
        AddOpening(*placed, room);
      } else {
        things.push_back(placed);
      }
    }
    for (const PlacedRoom* other : rooms_.OpenTo(room)) {
      lines_.push_back(
          {kOpenings, absl::StrCat("    open to ", Id(other->id()))});
    }
    AddThings(things, "    ");
    std::set<std::string> walls;
    for (const v1::WallFace& face : figures.faces()) {
      walls.insert(Id(face.wall()));
    }
    if (!only_room_.empty()) {
      lines_.push_back({kWalls, "    walls: " + absl::StrJoin(walls, ", ")});
    }
  }

  void AddOpening(const PlacedNode& opening, const PlacedRoom& room) {
    const auto [first, second] = rooms_.Beside(opening);
    const PlacedRoom* const other = first == &room ? second : first;
    const auto measure = opening.node->traits->measure;
    const Takeoff size =
        measure != nullptr ? measure(model_.ViewOf(*opening.node)) : Takeoff();
    const Vec2 middle = InPlan(MiddleOf(opening));
    Vec2 out = AcrossOf(opening);
    if (Covers(room.shape, middle + out * 0.4, 0)) out = -out;
    lines_.push_back(
        {kOpenings,
         absl::StrCat("    ", opening.node->counted_as(), " ",
                      Named(opening.id(), opening.node->look().name()), ": ",
                      Metres(size.length), " × ", Metres(size.height), ", ",
                      SideOf(out), " to ",
                      other != nullptr ? Id(other->id()) : "outside")});
  }

  void AddThings(const Nodes& things, std::string_view indent) {
    for (const PlacedNode* placed : things) {
      const std::string_view kind = placed->node->counted_as();
      const Box3& box = bounds_[placed];
      const bool is_fabric =
          kind == "wall" || kind == "slab" || kind == "ceiling";
      lines_.push_back(
          {is_fabric                           ? kWalls
           : kind == "stair" || kind == "roof" ? kOpenings
                                               : kThings,
           absl::StrCat(indent, Id(kind), " ",
                        Named(placed->id(), placed->node->look().name()),
                        box.empty() ? "" : ": " + Extent(box.plan()))});
    }
  }

  // So many warnings come before the rooms. The rest come last.
  void AddWarnings() {
    constexpr int kForemost = 5;
    int count = 0;
    for (const ModelNode& node : model_.nodes) {
      for (const Diagnostic& each : node.diagnostics) {
        if (each.note || node.left_out) continue;
        lines_.push_back({++count <= kForemost ? kWarnings : kWalls,
                          absl::StrCat("warning ", Id(each.code), ": ",
                                       Quoted(each.message, 300))});
      }
    }
    absl::StrAppend(&lines_.front().text, " ", Counted(count, "warning"), ".");
  }

  // Once a line does not fit, none of a later rank is kept, so that none loses
  // its heading.
  std::string Within(size_t most) const {
    constexpr size_t kLastLine = 100;
    std::vector<size_t> order(lines_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](size_t i) { return lines_[i].rank; });
    size_t kept = 0;
    for (size_t bytes = kLastLine; kept < order.size(); ++kept) {
      bytes += lines_[order[kept]].text.size() + 1;
      if (bytes > most) break;
    }
    std::sort(order.begin(), order.begin() + kept);
    std::string text;
    for (size_t i = 0; i < kept; ++i) {
      absl::StrAppend(&text, lines_[order[i]].text, "\n");
    }
    if (kept == order.size()) return text;
    return absl::StrCat(
        text, order.size() - kept,
        " more lines do not fit; narrow this to some levels or a room\n");
  }

  const Model& model_;
  const std::string_view only_room_;
  const std::deque<PlacedNode> nodes_;
  const RoomMap rooms_;
  Box3 all_;
  absl::flat_hash_map<const PlacedNode*, Box3> bounds_;
  absl::flat_hash_map<const PlacedNode*, std::vector<const PlacedRoom*>>
      by_level_;
  // What is in each room, and what is in none, by its level.
  absl::flat_hash_map<const PlacedRoom*, Nodes> contents_;
  absl::flat_hash_map<const PlacedNode*, Nodes> loose_;
  std::vector<Line> lines_;
};

}  // namespace

absl::StatusOr<v1::DescribeSceneResponse> Answer(
    const Model& whole, const v1::DescribeSceneRequest& request) {
  const size_t most = request.max_bytes() == 0 ? 6000 : request.max_bytes();
  if (most < 500 || most > 200'000) {
    return absl::InvalidArgumentError("max_bytes must be from 500 to 200,000");
  }
  ASSIGN_OR_RETURN(const Model model, Restrict(request.scope(), whole));
  RETURN_IF_ERROR(BuildRooms(model));
  Description description(model, request.room());
  if (!request.room().empty() && !description.has_room()) {
    return absl::InvalidArgumentError(
        absl::StrCat("there is no room ", Quoted(request.room())));
  }
  v1::DescribeSceneResponse response;
  response.set_text(description.Text(most));
  return response;
}

}  // namespace lintel
