#include "systems/wall/meeting.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "systems/wall/mistakes.h"

namespace lintel {
namespace {

using Ends = decltype(Meeting::ends);

bool IsShort(const WallEnd& end) {
  return end.wall->line.length() <= kNearMiss + 1e-8;
}

bool IsFree(const Meeting& meeting) {
  return meeting.ends.size() == 1 && meeting.passing.empty();
}

// Sorts the ends, and takes the first as the hub. Every wall must make the same
// choices, and make them again if the plan is turned, so the order is by id and
// never by coordinates.
void SortEnds(Meeting& meeting) {
  absl::c_sort(meeting.ends, [](const WallEnd& a, const WallEnd& b) {
    return std::tie(a.wall.id, a.is_start) < std::tie(b.wall.id, b.is_start);
  });
  meeting.hub = meeting.ends.front().point();
}

class MeetingFinder {
 public:
  MeetingFinder(const WallEnd& own, double tolerance, WallSearch search)
      : own_(own), tolerance_(tolerance), search_(search) {}

  Meeting Find() const {
    Meeting meeting = Gather({own_});
    if (meeting.ends.size() > Meeting::kMaxEnds) {
      return {{own_}, {}, own_.point(), /*too_large=*/true};
    }
    if (IsFree(meeting)) {
      return CornerBehindOwnEnd().value_or(std::move(meeting));
    }
    if (std::optional<Meeting> whole = AcrossSliver(meeting)) {
      return *std::move(whole);
    }
    TakeInOvershoots(meeting);
    return meeting;
  }

 private:
  // Returns how far another wall may run past `end` by a slip of the hand. One
  // that runs further is drawn to a face, or is meant to stand out.
  double ReachOf(const WallEnd& end) const {
    constexpr double kLongestOvershoot = 0.15;
    return std::min(end.wall->half_thickness, kLongestOvershoot) - tolerance_;
  }

  // Adds to `ends` every end that is linked to one of them.
  Meeting Gather(Ends ends) const {
    absl::InlinedVector<Related<WallAxis>, 8> touching;
    for (size_t i = 0; i < ends.size() && ends.size() <= Meeting::kMaxEnds;
         ++i) {
      const Vec2 point = ends[i].point();
      if (std::any_of(ends.begin(), ends.begin() + i, [&](const WallEnd& end) {
            return end.point() == point;
          })) {
        continue;
      }
      RelatedList<WallAxis> walls =
          search_(Box{point, point}.Grown(tolerance_));
      walls.push_back(own_.wall);
      for (const Related<WallAxis>& wall : walls) {
        if (!wall->Passes(point, tolerance_)) continue;
        touching.push_back(wall);
        for (const WallEnd end : {WallEnd{wall, true}, WallEnd{wall, false}}) {
          if (Distance(end.point(), point) <= tolerance_ &&
              ends.size() <= Meeting::kMaxEnds &&
              !absl::c_linear_search(ends, end)) {
            ends.push_back(end);
          }
        }
      }
    }
    Meeting meeting = {std::move(ends)};
    for (const Related<WallAxis>& wall : touching) {
      if (absl::c_none_of(meeting.ends,
                          [&](const WallEnd& end) {
                            return end.wall.value == wall.value;
                          }) &&
          absl::c_none_of(meeting.passing, [&](const auto& known) {
            return known.value == wall.value;
          })) {
        meeting.passing.push_back(wall);
      }
    }
    SortEnds(meeting);
    return meeting;
  }

  // Counts as ends the walls that pass the hub only to stop just beyond it.
  void TakeInOvershoots(Meeting& meeting) const {
    double reach = 0;
    for (const WallEnd& end : meeting.ends) {
      reach = std::max(reach, ReachOf(end));
    }
    for (const auto& wall : std::exchange(meeting.passing, {})) {
      const WallEnd end = {
          wall, Distance(wall->ReferenceEnd(true), meeting.hub) <
                    Distance(wall->ReferenceEnd(false), meeting.hub)};
      if (Distance(end.point(), meeting.hub) < reach && !IsShort(end) &&
          IsFree(Gather({end}))) {
        meeting.ends.push_back(end);
      } else {
        meeting.passing.push_back(wall);
      }
    }
  }

  // Returns the corner that `own_`, a free end, has run just past, if there is
  // one.
  std::optional<Meeting> CornerBehindOwnEnd() const {
    const Vec2 point = own_.point();
    for (const Related<WallAxis>& wall : search_({point, point})) {
      for (const WallEnd end : {WallEnd{wall, true}, WallEnd{wall, false}}) {
        if (IsShort(end) || IsShort(own_)) continue;
        if (Distance(end.point(), point) < wall->half_thickness &&
            own_.wall->Passes(end.point(), tolerance_)) {
          Meeting corner = Gather({end});
          if (corner.ends.size() > Meeting::kMaxEnds) continue;
          TakeInOvershoots(corner);
          if (absl::c_linear_search(corner.ends, own_)) return corner;
        } else if (const std::optional<Vec2> hub = CrossingBehind(end);
                   hub && IsFree(Gather({end}))) {
          return Meeting{{own_, end}, {}, *hub};
        }
      }
    }
    return std::nullopt;
  }

  // Returns where the reference lines cross, if both ends lie just past that.
  std::optional<Vec2> CrossingBehind(const WallEnd& other) const {
    const double sine = Cross(own_.inward(), other.inward());
    if (std::abs(sine) < 0.09) return std::nullopt;
    const Vec2 between = other.point() - own_.point();
    const double own_past = Cross(between, other.inward()) / sine;
    const double other_past = Cross(between, own_.inward()) / sine;
    if (std::min(own_past, other_past) <= 0 || own_past >= ReachOf(other) ||
        other_past >= ReachOf(own_)) {
      return std::nullopt;
    }
    return own_.point() + own_.inward() * own_past;
  }

  // Returns the meeting of the walls at both ends of a sliver in `near`.
  // Several short walls in a row are no slivers, but a curve.
  std::optional<Meeting> AcrossSliver(const Meeting& near) const {
    const auto found = absl::c_find_if(near.ends, IsShort);
    if (found == near.ends.end()) return std::nullopt;
    const Related<WallAxis> sliver = found->wall;
    Meeting whole = Gather({{sliver, true}, {sliver, false}});
    whole.ends.erase(std::remove_if(whole.ends.begin(), whole.ends.end(),
                                    [&](const WallEnd& end) {
                                      return end.wall.id == sliver.id;
                                    }),
                     whole.ends.end());
    if (whole.ends.size() < 2 || whole.ends.size() > Meeting::kMaxEnds - 2 ||
        absl::c_any_of(whole.ends, IsShort)) {
      return std::nullopt;
    }
    if (own_.wall.id == sliver.id) {
      return Meeting{
          .ends = {own_}, .hub = own_.point(), .own_is_sliver = true};
    }
    whole.hub =
        Lerp(sliver->ReferenceEnd(true), sliver->ReferenceEnd(false), 0.5);
    return whole;
  }

  const WallEnd& own_;
  const double tolerance_;
  const WallSearch search_;
};

}  // namespace

Vec2 WallEnd::inward() const {
  const Centreline& line = wall->line;
  const Vec2 tangent =
      Turned(line.At(is_start ? 0 : line.length()).tangent, line.direction());
  return is_start ? tangent : -tangent;
}

Meeting Meeting::At(const WallEnd& own, double tolerance, WallSearch search) {
  return MeetingFinder(own, tolerance, search).Find();
}

}  // namespace lintel
