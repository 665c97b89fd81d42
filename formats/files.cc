#include "formats/files.h"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/answers.h"
#include "analysis/picture/render.h"
#include "analysis/scope.h"
#include "formats/csv/csv.h"
#include "formats/dxf/read.h"
#include "formats/dxf/records.h"
#include "formats/dxf/write.h"
#include "formats/gltf/glb.h"
#include "formats/ifc/read/read.h"
#include "formats/ifc/write/write.h"
#include "formats/json/parse.h"
#include "formats/json/text.h"
#include "formats/native/native.h"
#include "formats/obj/obj.h"
#include "formats/pascal/pascal.h"
#include "formats/pascal/stopped_walls.h"
#include "formats/pascal/upgrade.h"
#include "formats/pascal/write.h"
#include "formats/pdf/pdf.h"
#include "formats/prints/prints.h"
#include "formats/svg/svg.h"
#include "formats/units.h"
#include "kernel/scene/load.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using Written = absl::StatusOr<std::string>;

template <Written (*kWrite)(const Model&)>
Written Plain(const Model& model, const v1::ExportOptions&, Diagnostics&) {
  return kWrite(model);
}

// Adapts a writer that returns its file in one piece.
template <Written (*kWrite)(const Model&, const v1::ExportOptions&,
                            Diagnostics&)>
absl::Status Whole(const Model& model, const v1::ExportOptions& options,
                   Diagnostics& warnings, Sink& out) {
  ASSIGN_OR_RETURN(std::string file, kWrite(model, options, warnings));
  out.Take(std::move(file));
  return absl::OkStatus();
}

Written WritePascalJson(const Model& model, const v1::ExportOptions&,
                        Diagnostics& warnings) {
  v1::Scene scene = model.Authored();
  pascal::ReportStoppedWalls(*model.engine, scene, warnings);
  ASSIGN_OR_RETURN(PascalCopy copy,
                   WritePascal(*model.engine, std::move(scene), warnings));
  return std::move(copy.text);
}

Written WriteCsv(const Model& model, const v1::ExportOptions& options,
                 Diagnostics&) {
  v1::ComputeQuantitiesRequest request;
  *request.mutable_group_by() = options.group_by();
  if (request.group_by().empty()) request.add_group_by(v1::GROUPING_NODE);
  ASSIGN_OR_RETURN(const v1::ComputeQuantitiesResponse quantities,
                   Answer(model, request));
  return ToCsv(quantities);
}

Written WriteBill(const Model& model, const v1::ExportOptions& options,
                  Diagnostics& warnings) {
  const std::vector properties(options.properties().begin(),
                               options.properties().end());
  ASSIGN_OR_RETURN(const Bill bill,
                   Bill::Of(model, properties, options.feet(), warnings));
  return ToCsv(bill, properties, options.feet());
}

Written WritePng(const Model& model, const v1::ExportOptions& options,
                 Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const Pixels pixels,
                   picture::Render(model, options, warnings));
  return EncodePng(pixels, /*alpha=*/false);
}

struct Writer {
  v1::Format format;
  std::string_view suffix;
  absl::Status (*write)(const Model&, const v1::ExportOptions&, Diagnostics&,
                        Sink&);
  // The fields of ExportOptions that it has.
  std::array<std::string_view, 5> options;
};

// A suffix comes before any that it ends in.
constexpr Writer kWriters[] = {
    {v1::FORMAT_GLB,
     ".glb",
     WriteGlb,
     {"scope", "compress", "animations", "profile", "zone_borders"}},
    {v1::FORMAT_LINTEL_JSON, ".lintel.json", Whole<Plain<WriteLintelJson>>},
    {v1::FORMAT_LINTEL, ".lintel", Whole<Plain<WriteLintelBinary>>},
    {v1::FORMAT_PASCAL_JSON, ".pascal.json", Whole<WritePascalJson>},
    {v1::FORMAT_IFC, ".ifc", Whole<Plain<WriteIfc>>, {"scope"}},
    {v1::FORMAT_SVG,
     ".svg",
     Whole<WriteSvg>,
     {"scope", "views", "scale", "feet"}},
    {v1::FORMAT_DXF,
     ".dxf",
     Whole<WriteDxf>,
     {"scope", "views", "scale", "feet"}},
    {v1::FORMAT_PDF,
     ".pdf",
     Whole<WritePdf>,
     {"scope", "views", "scale", "feet", "paper"}},
    {v1::FORMAT_PNG,
     ".png",
     Whole<WritePng>,
     {"scope", "views", "width", "height", "samples"}},
    {v1::FORMAT_OBJ, ".obj", WriteObj, {"scope", "material_file"}},
    {v1::FORMAT_MTL, ".mtl", Whole<Plain<WriteMtl>>, {"scope"}},
    {v1::FORMAT_STL,
     ".stl",
     Whole<WriteStl>,
     {"scope", "scale", "min_thickness", "stack"}},
    {v1::FORMAT_THREE_MF,
     ".3mf",
     Whole<Write3mf>,
     {"scope", "scale", "min_thickness", "stack"}},
    {v1::FORMAT_BILL_CSV,
     ".bill.csv",
     Whole<WriteBill>,
     {"scope", "feet", "properties"}},
    {v1::FORMAT_CSV, ".csv", Whole<WriteCsv>, {"scope", "group_by"}},
};

// Null if there is none.
const Writer* WriterOf(v1::Format format) {
  const auto* const found =
      std::ranges::find(kWriters, format, &Writer::format);
  return found != std::end(kWriters) ? found : nullptr;
}

bool IsWhole(const v1::Scope& scope) {
  return scope.levels().empty() && scope.omit().empty();
}

// Returns the format version that a Lintel scene states, or 0 if it has none.
int64_t FormatVersionOf(simdjson::dom::element document) {
  for (const char* key : {"formatVersion", "format_version"}) {
    if (document[key].is_int64()) return document[key].get_int64();
  }
  return 0;
}

// Lintel's nodes are a list, and the editor's a map.
bool IsLintelJson(simdjson::dom::element document) {
  return document["nodes"].is_array() ||
         (!document["nodes"].is_object() && FormatVersionOf(document) != 0);
}

absl::Status GltfError() {
  return absl::InvalidArgumentError("the file is a glTF model, not a scene");
}

absl::Status CheckUnits(v1::Units units) {
  if (v1::Units_IsValid(units)) return absl::OkStatus();
  return absl::InvalidArgumentError("units has an unknown value");
}

double MetresIn(v1::Units units) {
  switch (units) {
    case v1::UNITS_CENTIMETRES:
      return 0.01;
    case v1::UNITS_MILLIMETRES:
      return 0.001;
    case v1::UNITS_FEET:
      return 0.3048;
    case v1::UNITS_INCHES:
      return 0.0254;
    default:
      return 1;
  }
}

// Parses a scene file of any format, and sets `format` to the one it found.
absl::StatusOr<v1::Scene> ReadContent(const Engine& engine, std::string bytes,
                                      const Reading& reading,
                                      Diagnostics& warnings,
                                      v1::Format& format) {
  const v1::Units units = reading.units;
  if (LooksLikeLintelBinary(bytes)) {
    format = v1::FORMAT_LINTEL;
    return ReadLintelBinary(bytes);
  }
  if (bytes.starts_with("glTF")) return GltfError();
  if (bytes.starts_with("AC10")) {
    return absl::InvalidArgumentError(
        "the file is a DWG drawing; save it as DXF");
  }
  const std::string text = LooksLikeIfc(bytes) || dxf::LooksLikeDxf(bytes)
                               ? std::move(bytes)
                               : DecodeText(std::move(bytes));
  if (dxf::LooksLikeDxf(text)) {
    format = v1::FORMAT_DXF;
    const bool is_given = units != v1::UNITS_UNSPECIFIED;
    return ReadDxf(text, reading.layers,
                   is_given ? std::optional(MetresIn(units)) : std::nullopt,
                   warnings);
  }
  if (LooksLikeIfc(text)) {
    format = v1::FORMAT_IFC;
    return ReadIfc(engine, text, warnings);
  }
  const std::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.empty()) return absl::InvalidArgumentError("the file is empty");
  if (!start.starts_with('{')) {
    return absl::InvalidArgumentError(
        "the file is no scene: it is not a JSON object, an IFC file, a DXF "
        "file or a .lintel file");
  }
  simdjson::dom::parser parser;
  ASSIGN_OR_RETURN(const simdjson::dom::element document,
                   ParseJson(text, parser));
  if (document.at_pointer("/asset/version").is_string()) return GltfError();
  if (!IsLintelJson(document)) {
    format = v1::FORMAT_PASCAL_JSON;
    return ReadPascal(engine, document, parser, MetresIn(units), warnings);
  }
  format = v1::FORMAT_LINTEL_JSON;
  // A later format would otherwise be refused for its first new field.
  RETURN_IF_ERROR(CheckFormatVersion(FormatVersionOf(document)));
  return ReadLintelJson(text);
}

}  // namespace

absl::StatusOr<Scene> ReadScene(const Engine& engine, std::string bytes,
                                Diagnostics& warnings, const Reading& reading,
                                v1::Format* format) {
  RETURN_IF_ERROR(CheckUnits(reading.units));
  v1::Format found = v1::FORMAT_UNSPECIFIED;
  absl::StatusOr<v1::Scene> content =
      ReadContent(engine, std::move(bytes), reading, warnings, found);
  if (format != nullptr) *format = found;
  if (!content.ok()) return content.status();
  // The readers of other programs' files convert as they go.
  const bool is_own =
      found == v1::FORMAT_LINTEL || found == v1::FORMAT_LINTEL_JSON;
  return ReadScene(engine, *std::move(content), warnings,
                   is_own ? reading.units : v1::UNITS_METRES);
}

absl::StatusOr<Scene> ReadScene(const Engine& engine, v1::Scene content,
                                Diagnostics& warnings, v1::Units units) {
  RETURN_IF_ERROR(CheckUnits(units));
  ScaleLengths(MetresIn(units), content);
  if (content.format_version() == 1) {
    pascal::UpgradeFromVersion1(engine.schema, content);
  }
  return LoadScene(engine.schema, std::move(content), warnings);
}

absl::StatusOr<v1::Format> FormatOfName(std::string_view name) {
  std::vector<std::string_view> suffixes;
  for (const Writer& writer : kWriters) {
    if (absl::EndsWithIgnoreCase(name, writer.suffix)) return writer.format;
    suffixes.push_back(writer.suffix);
  }
  return absl::InvalidArgumentError(absl::StrCat(
      name, ": the name must end in one of ", absl::StrJoin(suffixes, ", ")));
}

std::string_view SuffixOf(v1::Format format) {
  return WriterOf(format) != nullptr ? WriterOf(format)->suffix : "";
}

bool NeedsGeometry(v1::Format format) {
  return format != v1::FORMAT_LINTEL && format != v1::FORMAT_LINTEL_JSON &&
         format != v1::FORMAT_PASCAL_JSON;
}

absl::Status CheckOptions(v1::Format format, const v1::ExportOptions& options) {
  const Writer* const writer = WriterOf(format);
  if (writer == nullptr) {
    return absl::InvalidArgumentError(
        "format must name one, such as FORMAT_GLB");
  }
  if (!v1::ExportOptions::Profile_IsValid(options.profile())) {
    return absl::InvalidArgumentError("profile has an unknown value");
  }
  std::vector<const google::protobuf::FieldDescriptor*> given;
  v1::ExportOptions::GetReflection()->ListFields(options, &given);
  for (const auto* field : given) {
    const bool is_scope = field->name() == "scope";
    if (std::ranges::count(writer->options, field->name()) > 0 ||
        (is_scope && IsWhole(options.scope()))) {
      continue;
    }
    return absl::InvalidArgumentError(
        absl::StrCat("a ", writer->suffix, " file has no option ",
                     is_scope ? "levels or omit" : field->name()));
  }
  return absl::OkStatus();
}

absl::Status WriteModel(const Model& model, v1::Format format,
                        const v1::ExportOptions& options, Diagnostics& warnings,
                        Sink& out) {
  RETURN_IF_ERROR(CheckOptions(format, options));
  ASSIGN_OR_RETURN(const Model part, Restrict(options.scope(), model));
  return WriterOf(format)->write(part, options, warnings, out);
}

Written WriteModel(const Model& model, v1::Format format,
                   const v1::ExportOptions& options, Diagnostics& warnings) {
  StringSink file;
  RETURN_IF_ERROR(WriteModel(model, format, options, warnings, file));
  return std::move(file.content);
}

Written WriteModel(const Model& model, v1::Format format) {
  Diagnostics ignored;
  return WriteModel(model, format, {}, ignored);
}

}  // namespace lintel
