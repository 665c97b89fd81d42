#include "formats/files.h"

#include <simdjson.h>

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/gltf/glb.h"
#include "formats/json/parse.h"
#include "formats/json/text.h"
#include "formats/native/native.h"
#include "formats/pascal/pascal.h"
#include "formats/units.h"
#include "kernel/scene/load.h"

namespace lintel {
namespace {

struct Writer {
  v1::Format format;
  std::string_view suffix;
  absl::StatusOr<std::string> (*write)(const Model&);
  absl::StatusOr<std::string> (*write_compressed)(const Model&) = nullptr;
};

constexpr Writer kWriters[] = {
    {v1::FORMAT_GLB, ".glb", WriteGlb, WriteCompressedGlb},
    {v1::FORMAT_LINTEL_JSON, ".lintel.json", WriteLintelJson},
    {v1::FORMAT_LINTEL, ".lintel", WriteLintelBinary},
};

// 0 if there is none.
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

}  // namespace

absl::StatusOr<Scene> ReadScene(const Engine& engine, std::string bytes,
                                Diagnostics& warnings, v1::Units units) {
  const auto load = [&](absl::StatusOr<v1::Scene> content,
                        v1::Units its_units) {
    return content.ok()
               ? ReadScene(engine, *std::move(content), warnings, its_units)
               : content.status();
  };
  if (LooksLikeLintelBinary(bytes)) return load(ReadLintelBinary(bytes), units);
  if (bytes.starts_with("glTF")) {
    return absl::InvalidArgumentError("the file is a glTF model, not a scene");
  }
  const absl::StatusOr<std::string> text = DecodeText(std::move(bytes));
  if (!text.ok()) return text.status();
  const std::string_view start = absl::StripLeadingAsciiWhitespace(*text);
  if (start.empty()) return absl::InvalidArgumentError("the file is empty");
  if (!start.starts_with('{')) {
    return absl::InvalidArgumentError(
        "the file is no scene: it is neither a JSON object nor a .lintel file");
  }
  simdjson::dom::parser parser;
  const absl::StatusOr<simdjson::dom::element> document =
      ParseJson(*text, parser);
  if (!document.ok()) return document.status();
  if (!IsLintelJson(*document)) {
    return load(
        ReadPascal(engine, *document, parser, MetresIn(units), warnings),
        v1::UNITS_METRES);
  }
  // A later format would otherwise be refused for its first new field.
  absl::Status known = CheckFormatVersion(FormatVersionOf(*document));
  if (!known.ok()) return known;
  return load(ReadLintelJson(*text), units);
}

absl::StatusOr<Scene> ReadScene(const Engine& engine, v1::Scene content,
                                Diagnostics& warnings, v1::Units units) {
  if (!v1::Units_IsValid(units)) {
    return absl::InvalidArgumentError("units has an unknown value");
  }
  ScaleLengths(MetresIn(units), content);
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

bool NeedsGeometry(v1::Format format) {
  return format != v1::FORMAT_LINTEL && format != v1::FORMAT_LINTEL_JSON;
}

absl::StatusOr<std::string> WriteModel(const Model& model, v1::Format format,
                                       WriteOptions options) {
  for (const Writer& writer : kWriters) {
    if (writer.format != format) continue;
    const auto write =
        options.compress ? writer.write_compressed : writer.write;
    if (write != nullptr) return write(model);
    return absl::InvalidArgumentError(
        absl::StrCat("a ", writer.suffix, " file cannot be compressed"));
  }
  return absl::InvalidArgumentError("format must name one, such as FORMAT_GLB");
}

}  // namespace lintel
