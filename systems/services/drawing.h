#ifndef LINTEL_SYSTEMS_SERVICES_DRAWING_H_
#define LINTEL_SYSTEMS_SERVICES_DRAWING_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "lintel/v1/building_services.pb.h"
#include "systems/common/assembly.h"
#include "systems/common/convert.h"

// The functions that draw each kind of building service, and what they share.

namespace lintel::services {

inline constexpr std::string_view kBody = "body";
inline constexpr std::string_view kInsulation = "insulation";
inline constexpr std::string_view kCollar = "collar";
inline constexpr std::string_view kTrim = "trim";
inline constexpr std::string_view kFan = "fan";
inline constexpr std::string_view kCopper = "copper";

using Path = google::protobuf::RepeatedPtrField<v1::Vector>;

// The cross-section of a duct or a pipe.
struct Section {
  static Section Round(double diameter) {
    return {v1::DUCT_SHAPE_ROUND, {diameter, diameter}};
  }
  // `size` is a width and a height, for any shape but a round one.
  static Section Of(v1::DuctShape shape, double diameter, Vec2 size) {
    return shape <= v1::DUCT_SHAPE_ROUND ? Round(diameter)
                                         : Section{shape, size};
  }

  bool is_round() const { return shape == v1::DUCT_SHAPE_ROUND; }
  // Returns the section with `margin` more all round.
  Section Grown(double margin) const {
    return {shape, size + Vec2{2, 2} * margin, roll};
  }
  Ring Outline() const;

  v1::DuctShape shape;
  Vec2 size;
  // Turns the section about its leg. At 0 its width is level, or along X in an
  // upright leg.
  double roll = 0;
};

// Returns the path's points, less any that repeats the one before it.
std::vector<Vec3> PointsOf(const Path& path);

// Draws a straight piece with square ends.
void DrawLeg(const Section& section, const Vec3& from, const Vec3& to,
             const Sketch& sketch);

// Draws a leg between each two points. Round legs meet in a ball that is
// `joint` times as wide as they are, and others run on to fill their corner.
void DrawRun(const Section& section, absl::Span<const Vec3> points,
             double joint, const Sketch& sketch);

// Returns the level unit vector that is turned by `angle` from +X toward +Z.
Vec3 Heading(double angle);

// Each of these draws a kind in its node's frame, starting with the slot kBody.
void Draw(const v1::Duct& duct, const Sketch& sketch);
// `on_side` is true if the fitting is tipped so that its Y is nearly level.
void Draw(const v1::DuctFitting& fitting, bool on_side, const Sketch& sketch);
void Draw(const v1::DuctTerminal& terminal, const Sketch& sketch);
void Draw(const v1::HvacEquipment& unit, const Sketch& sketch);
void Draw(const v1::Lineset& line, const Sketch& sketch);
void Draw(const v1::LiquidLine& line, const Sketch& sketch);
void Draw(const v1::Pipe& pipe, const Sketch& sketch);
void Draw(const v1::PipeFitting& fitting, const Sketch& sketch);
void Draw(const v1::PipeTrap& trap, const Sketch& sketch);

// Returns a slot for each v1::PipeMaterial, in order.
std::vector<SlotDefault> PipeSlots();

}  // namespace lintel::services

#endif  // LINTEL_SYSTEMS_SERVICES_DRAWING_H_
