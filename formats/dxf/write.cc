#include "formats/dxf/write.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "analysis/drawing/drawings.h"
#include "formats/dxf/document.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using drawing::Drawing;
using drawing::Style;
using dxf::TagWriter;

// Layers are named as in the American Institute of Architects' guidelines,
// where those have a name.
std::string LayerOf(const Drawing& drawing, std::string_view role) {
  static const auto& kNotes = *new std::map<std::string_view, std::string_view>{
      {"dimension", "ANNO-DIMS"},    {"height", "ANNO-LEVL"},
      {"key", "ANNO-LEGN"},          {"mark", "ANNO-IDEN"},
      {"north", "ANNO-SYMB"},        {"pitch", "ANNO-SYMB"},
      {"scale", "ANNO-SYMB"},        {"schedule", "ANNO-SCHD"},
      {"section_line", "ANNO-SYMB"}, {"title", "ANNO-TITL"}};
  static const auto& kInPlans =
      *new std::map<std::string_view, std::string_view>{
          {"wall_face", "WALL"},
          {"wall", "WALL-PATT"},
          {"curtain_wall", "WALL-PATT"},
          {"wall_header", "WALL-HEAD"},
          {"window", "GLAZ"},
          {"column", "COLS"},
          {"slab", "FLOR"},
          {"stair", "FLOR-STRS"},
          {"item", "FURN"},
          {"room", "AREA-IDEN"},
          {"room_outline", "AREA"},
          {"zone", "ZONE"},
          {"roof_line", "ROOF-OTLN"}};
  const bool is_plan = drawing.role == "level";
  if (kNotes.contains(role)) return absl::StrCat("A-", kNotes.at(role));
  if (is_plan && kInPlans.contains(role)) {
    return absl::StrCat("A-", kInPlans.at(role));
  }
  std::string word = absl::AsciiStrToUpper(role.substr(0, 64));
  std::ranges::replace_if(word, std::not_fn(absl::ascii_isalnum), '_');
  const std::string view = absl::AsciiStrToUpper(drawing.role.substr(0, 4));
  return absl::StrCat("A-", is_plan ? "" : view + "-", word);
}

// Returns the nearest of the line weights that DXF has, in hundredths of a
// millimetre.
int WeightOf(double width) {
  return std::ranges::min(
      {5, 9, 13, 18, 25, 30, 35, 40, 50, 70, 100}, {},
      [&](int weight) { return std::abs(weight - 100 * width); });
}

// Returns the value of "#rgb" or "#rrggbb", or nothing for any other text.
std::optional<int> TrueColorOf(std::string_view color) {
  int value = 0;
  if (!absl::ConsumePrefix(&color, "#") ||
      !absl::SimpleHexAtoi(color, &value)) {
    return std::nullopt;
  }
  if (color.size() != 3) return value & 0xffffff;
  return ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 17;
}

// Writes the entities of one drawing.
class EntityWriter {
 public:
  // `unit` is the file's unit in metres, and `shift` how far the drawing is
  // moved.
  EntityWriter(const Drawing& drawing, double unit, double shift,
               dxf::Document& document)
      : drawing_(drawing), unit_(unit), shift_(shift), document_(document) {}

  Vec2 At(Vec2 point) const { return Vec2{point.x + shift_, -point.y} / unit_; }

  void Write(const drawing::Symbol& symbol) {
    layer_ = LayerOf(drawing_, symbol.role);
    if (!symbol.printed) document_.DoNotPlot(layer_);
    for (const auto& mark : symbol.marks) {
      std::visit([&](const auto& each) { Add(each); }, mark);
    }
  }

 private:
  double Paper(double millimetres) const {
    return drawing_.Paper(millimetres) / unit_;
  }

  // A pale fill only covers what is under it on paper, and would glare on a
  // dark screen.
  void Add(const drawing::Path& path) {
    const Style& style = path.style;
    const int fill = TrueColorOf(style.fill).value_or(0xffffff);
    if (path.closed && style.hatch.spacing > 0) {
      AddPattern(path);
    } else if (path.closed && (fill & 0xe0e0e0) != 0xe0e0e0) {
      TagWriter& out = document_.Entity("HATCH", layer_);
      if (style.fill != Style().stroke) out.Tag(420, fill);
      AddBoundary(path, /*is_solid=*/true, out)
          .Tag(75, 0)
          .Tag(76, 1)
          .Tag(98, 0);
    }
    for (const Ring& ring : path.rings) {
      if (style.stroke == "none") break;
      TagWriter& out = document_.Entity("LWPOLYLINE", layer_);
      if (style.dashed) out.Tag(6, dxf::Document::kDashed);
      out.Tag(370, WeightOf(style.width)).Tag(100, "AcDbPolyline");
      out.Tag(90, ring.size()).Tag(70, path.closed ? 1 : 0);
      for (const Vec2 point : ring) out.Point2(10, At(point));
    }
  }

  TagWriter& AddBoundary(const drawing::Path& path, bool is_solid,
                         TagWriter& out) const {
    constexpr int kOuterPolyline = 3;
    constexpr int kInnerPolyline = 2;
    out.Tag(100, "AcDbHatch").Point3(10, {}).Point2(210, {}).Tag(230, 1);
    out.Tag(2, is_solid ? "SOLID" : "_USER")
        .Tag(70, is_solid ? 1 : 0)
        .Tag(71, 0);
    out.Tag(91, path.rings.size());
    for (const Ring& ring : path.rings) {
      out.Tag(92, &ring == path.rings.data() ? kOuterPolyline : kInnerPolyline);
      out.Tag(72, 0).Tag(73, 1).Tag(93, ring.size());
      for (const Vec2 point : ring) out.Point2(10, At(point));
      out.Tag(97, 0);
    }
    return out;
  }

  void AddPattern(const drawing::Path& path) {
    const auto [degrees, spacing, crossed] = path.style.hatch;
    TagWriter& out = document_.Entity("HATCH", layer_)
                         .Tag(370, WeightOf(Style::kHatchWidth));
    AddBoundary(path, /*is_solid=*/false, out)
        .Tag(75, 0)
        .Tag(76, 0)
        .Tag(52, degrees);
    out.Tag(41, Paper(spacing))
        .Tag(77, crossed ? 1 : 0)
        .Tag(78, crossed ? 2 : 1);
    for (int angle = degrees; angle <= degrees + (crossed ? 90 : 0);
         angle += 90) {
      const double radians = angle * std::numbers::pi / 180;
      const Vec2 step =
          Left({std::cos(radians), std::sin(radians)}) * Paper(spacing);
      out.Tag(53, angle)
          .Tag(43, 0)
          .Tag(44, 0)
          .Tag(45, step.x)
          .Tag(46, step.y)
          .Tag(79, 0);
    }
    out.Tag(98, 0);
  }

  // The height of a DXF text is that of its capitals.
  void Add(const drawing::Text& text) {
    constexpr double kCapitals = 0.716;
    const Vec2 start =
        text.at - text.direction * drawing_.Paper(text.anchor * text.Width());
    TagWriter& out = document_.Entity("TEXT", layer_)
                         .Tag(100, "AcDbText")
                         .Point3(10, At(start));
    out.Tag(40, Paper(kCapitals * text.size)).Tag(1, dxf::Escaped(text.text));
    out.Tag(50, -AngleOf(text.direction) * 180 / std::numbers::pi);
    out.Tag(72, std::round(2 * text.anchor))
        .Point3(11, At(text.at))
        .Tag(100, "AcDbText");
  }

  // A dimension is an entity that CAD programs can edit, with a block that
  // draws it.
  void Add(const drawing::Dimension& dimension) {
    constexpr int kAlignedWithOwnBlockAndPlacedText = 1 | 32 | 128;
    const auto& [from, to, witness, figure] = dimension;
    const std::string block = document_.BeginDimensionBlock();
    for (const drawing::Path& path : dimension.Paths(drawing_.Paper(1))) {
      Add(path);
    }
    Add(figure);
    document_.EndBlock();
    TagWriter& out = document_.Entity("DIMENSION", layer_)
                         .Tag(100, "AcDbDimension")
                         .Tag(2, block);
    out.Point3(10, At(to))
        .Point3(11, At(BoundsOf(figure.Extent(drawing_.Paper(1))).centre()));
    out.Tag(70, kAlignedWithOwnBlockAndPlacedText)
        .Tag(71, 5)
        .Tag(42, Distance(from, to) / unit_);
    out.Tag(3, "Standard").Tag(100, "AcDbAlignedDimension");
    out.Point3(13, At(from + witness)).Point3(14, At(to + witness));
  }

  const Drawing& drawing_;
  const double unit_;
  const double shift_;
  dxf::Document& document_;
  std::string layer_;
};

}  // namespace

absl::StatusOr<std::string> WriteDxf(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const auto set,
                   drawing::Drawings::Of(model, options, "plans", warnings));
  const std::vector<Drawing> drawings = set.AtUsualScale();
  ReportCrowding(drawings, warnings);
  const double unit = options.feet() ? drawing::kInch : 0.001;
  dxf::Document document(
      options.feet(), (drawings.empty() ? 0.1 : drawings[0].Paper(1)) / unit);
  Box extents;
  for (const Drawing& drawing : drawings) {
    const Box bounds = drawing.Bounds();
    const double shift = extents.empty()
                             ? 0
                             : std::ceil(extents.max.x * unit +
                                         drawing.Paper(20) - bounds.min.x);
    EntityWriter writer(drawing, unit, shift, document);
    for (const drawing::Symbol& symbol : drawing.symbols) writer.Write(symbol);
    extents.Add(writer.At(bounds.min));
    extents.Add(writer.At(bounds.max));
  }
  return document.Finish(extents.empty() ? Box{{}, {}} : extents);
}

}  // namespace lintel
