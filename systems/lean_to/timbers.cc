#include "systems/lean_to/timbers.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "systems/roof/bend.h"

namespace lintel {
namespace {

using v1::LeanTo;

constexpr std::string_view kBeam = "beam";
constexpr std::string_view kLedger = "ledger";
constexpr std::string_view kFraming = "framing";
constexpr std::string_view kFlashing = "flashing";
constexpr std::string_view kPosts = "posts";
constexpr std::string_view kCovering = "roof";

// Returns how many members span `length` with no gap over `spacing`.
int CountOver(double length, double spacing, double most) {
  return std::clamp(std::ceil(length / std::max(spacing, 0.05) - 1e-9) + 1, 2.0,
                    most);
}

// A lean-to's dimensions, before it is bent.
class Timbers {
 public:
  explicit Timbers(const LeanTo& lean_to)
      : frame_(lean_to),
        bend_{{0, lean_to.arc_centre()},
              lean_to.arc_centre() == 0 ? 0 : lean_to.arc_radius()},
        roof_x_{-lean_to.span() / 2 - lean_to.left_overhang(),
                lean_to.span() / 2 + lean_to.right_overhang()},
        roof_z_{-lean_to.high_overhang(),
                lean_to.projection() + lean_to.low_overhang()},
        beam_z_(std::max(lean_to.projection() - lean_to.beam_inset(), 0.0)) {
    const double fall = frame_.height() - 0.2 - frame_.beam_height() -
                        frame_.rafter_height() - CoverAt(frame_.pitch());
    pitch_ = std::min(frame_.pitch(),
                      std::atan2(std::max(fall, 0.0), frame_.projection()));
    run_ = frame_.projection() +
           std::max(std::max(frame_.low_overhang() - 0.04, 0.0) -
                        frame_.rafter_height() / 2 * std::sin(pitch_),
                    frame_.beam_width() / 2);
    beam_y_.to = RafterAt(beam_z_) - frame_.rafter_height() / 2;
    beam_y_.from = beam_y_.to - frame_.beam_height();
    const Interval row = Row(frame_.post_inset());
    posts_ = SpreadOver(
        row, frame_.has_post_count()
                 ? frame_.post_count()
                 : CountOver(row.length(), frame_.post_spacing(), 20));
  }

  void DrawBeams(const Sketch& sketch) const {
    const auto end = [&](double post, LeanTo::End kind, double extension) {
      return kind == LeanTo::END_JOINED
                 ? frame_.span() / 2 + extension
                 : std::abs(post) + frame_.post_width() / 2;
    };
    Along(
        {-end(posts_.front(), frame_.left_end(), frame_.left_beam_extension()),
         end(posts_.back(), frame_.right_end(), frame_.right_beam_extension())},
        Section(Around(beam_z_, frame_.beam_width()), beam_y_),
        sketch.Painted(kBeam));
    if (!frame_.high_beam()) return;
    Along(Around(0, frame_.span()),
          Section(Around(0, frame_.high_beam_width()), HighBeam()),
          sketch.Painted(kLedger));
  }

  void DrawRafters(const Sketch& sketch) const {
    const Interval row = Row(frame_.rafter_inset());
    std::vector<double> xs =
        SpreadOver(row, CountOver(row.length(), frame_.rafter_spacing(), 500));
    if (frame_.right_end() == LeanTo::END_JOINED) xs.pop_back();
    if (frame_.left_end() == LeanTo::END_JOINED) xs.erase(xs.begin());
    for (const double x : xs) {
      Across({x, RafterAt(run_ / 2), run_ / 2},
             {frame_.rafter_width(), frame_.rafter_height(),
              run_ / std::cos(pitch_)},
             pitch_, sketch);
    }
  }

  void DrawPurlins(const Sketch& sketch) const {
    double spacing = frame_.purlin_spacing();
    if (frame_.framing() == LeanTo::FRAMING_COVERING_SPECIFIC) {
      spacing = std::min(
          spacing, frame_.covering() == LeanTo::COVERING_SHINGLE ? 0.4 : 0.6);
    }
    for (const double z : SpreadOver(
             {0, run_}, CountOver(run_ / std::cos(pitch_), spacing, 100))) {
      Along(roof_x_,
            Rectangle({z, RafterAt(z)},
                      {frame_.purlin_width(), frame_.purlin_height()},
                      {std::cos(pitch_), -std::sin(pitch_)}),
            sketch);
    }
  }

  // Each brace rises from its post to the rafters.
  void DrawBraces(const Sketch& sketch) const {
    for (const double x : posts_) {
      Across({x, (beam_y_.from + beam_y_.to) / 2 - 0.22,
              std::max(beam_z_ - 0.22, 0.0)},
             {frame_.rafter_width(), frame_.rafter_height(),
              std::min(0.8, frame_.projection() / 2)},
             std::numbers::pi / 4, sketch);
    }
  }

  void DrawFlashings(const Sketch& sketch) const {
    const double z = (roof_z_.from + roof_z_.to) / 2;
    const auto draw = [&](double x) {
      Across({x, TopAt(z) + frame_.flashing_height() / 3, z},
             {frame_.flashing_width(), frame_.flashing_height(),
              roof_z_.length() / std::cos(pitch_)},
             pitch_, sketch);
    };
    if (frame_.left_end() == LeanTo::END_WALL_ABUTMENT) draw(roof_x_.from);
    if (frame_.right_end() == LeanTo::END_WALL_ABUTMENT) draw(roof_x_.to);
  }

  void DrawRoof(const Sketch& sketch) const {
    const auto [high, low] = roof_z_;
    const double cover = CoverAt(pitch_);
    Along(roof_x_,
          {{high, TopAt(high)},
           {high, TopAt(high) - cover},
           {low, TopAt(low) - cover},
           {low, TopAt(low)}},
          sketch);
  }

  void DrawPosts(const Sketch& sketch) const {
    for (const double x : posts_) {
      const auto draw = [&](double z, double top) {
        sketch.In(bend_.At(x))
            .Block(Around(x, frame_.post_width()), {0, top},
                   Around(z, frame_.post_depth()));
      };
      draw(beam_z_, beam_y_.from);
      if (frame_.high_beam()) draw(0, HighBeam().from);
    }
  }

  Ring Plan() const {
    const std::vector<double> xs =
        SpreadOver(roof_x_, bend_.PiecesIn(roof_x_.length()) + 1);
    Ring plan(2 * xs.size());
    for (size_t i = 0; i < xs.size(); ++i) {
      plan[i] = InPlan(bend_.Apply({xs[i], 0, roof_z_.from}));
      plan[plan.size() - 1 - i] = InPlan(bend_.Apply({xs[i], 0, roof_z_.to}));
    }
    return plan;
  }

 private:
  static Ring Section(Interval z, Interval y) {
    return Rectangle({(z.from + z.to) / 2, (y.from + y.to) / 2},
                     {z.length(), y.length()});
  }

  // Returns the upright thickness of the deck and the shingles.
  double CoverAt(double pitch) const {
    return frame_.deck_thickness() / std::max(std::cos(pitch), 0.1) +
           frame_.shingle_thickness() * std::cos(pitch);
  }
  double TopAt(double z) const {
    return frame_.height() - z * std::tan(pitch_);
  }
  // Returns the height of the rafters' axes.
  double RafterAt(double z) const {
    return TopAt(z) - CoverAt(pitch_) - frame_.rafter_height() / 2;
  }
  Interval HighBeam() const {
    const double top = frame_.height() - frame_.deck_thickness() / 2 +
                       frame_.high_beam_offset();
    return {top - frame_.high_beam_height(), top};
  }
  Interval Row(double inset) const {
    return Around(0, std::max(frame_.span() - 2 * inset, 0.1));
  }

  // Draws a member along the span, whose section's points are a z and a y.
  void Along(Interval x, const Ring& section, const Sketch& sketch) const {
    if (x.length() <= 0) return;
    const std::vector<double> xs =
        SpreadOver(x, bend_.PiecesIn(x.length()) + 1);
    sketch.Sweep(section, xs.size(), [&](int i, Vec2 point) {
      return bend_.Apply({xs[i], point.y, point.x});
    });
  }

  // Draws a straight member that falls away from the wall at `slope`.
  void Across(const Vec3& centre, const Vec3& size, double slope,
              const Sketch& sketch) const {
    sketch
        .In(bend_.At(centre.x) *
            Frame{centre, Quaternion::Euler({slope, 0, 0})})
        .Block({}, size);
  }

  const LeanTo& frame_;
  const PlanBend bend_;
  const Interval roof_x_;
  const Interval roof_z_;
  const double beam_z_;
  Interval beam_y_;
  double pitch_;
  // How far the rafters reach in plan.
  double run_;
  // The x of each post.
  std::vector<double> posts_;
};

}  // namespace

// The slot "footings" paints nothing here. The Pascal Editor copies it to the
// bases of the columns that it makes.
std::vector<SlotDefault> LeanToSlots() {
  return {{kBeam, "#dcd6c7"},         {kLedger, "#dcd6c7"},
          {kFraming, "#dcd6c7"},      {kFlashing, "#b4b7ba", 0.45, 0.6},
          {kPosts, "#e8e5de"},        {"footings", "#e8e5de"},
          {kCovering, "#9a5540", 0.8}};
}

void DrawLeanTo(const LeanTo& lean_to, bool with_roof, bool with_posts,
                const Sketch& sketch) {
  const Timbers timbers(lean_to);
  const Sketch framing = sketch.Painted(kFraming);
  timbers.DrawBeams(sketch);
  if (lean_to.framing() <= LeanTo::FRAMING_RAFTERS) {
    timbers.DrawRafters(framing);
  }
  if (lean_to.framing() >= LeanTo::FRAMING_PURLINS) {
    timbers.DrawPurlins(framing);
  }
  if (lean_to.knee_braces()) timbers.DrawBraces(framing);
  if (lean_to.flashing()) timbers.DrawFlashings(sketch.Painted(kFlashing));
  if (with_roof) timbers.DrawRoof(sketch.Painted(kCovering));
  if (with_posts) timbers.DrawPosts(sketch.Painted(kPosts));
}

Ring PlanOfLeanTo(const LeanTo& lean_to) { return Timbers(lean_to).Plan(); }

}  // namespace lintel
