#include <zip.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "analysis/print/print.h"
#include "formats/prints/prints.h"
#include "formats/xml.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

constexpr std::string_view kContentTypes =
    R"(<?xml version="1.0" encoding="UTF-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
)";
constexpr std::string_view kRelationships =
    R"(<?xml version="1.0" encoding="UTF-8"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
)";

// Nine digits give each float back exactly.
std::string ModelXml(absl::Span<const print::PrintedSolid> solids) {
  std::string xml = R"(<?xml version="1.0" encoding="UTF-8"?>
<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<metadata name="Application">Lintel</metadata>
<resources>
)";
  std::string items;
  for (int id = 0; const auto& [name, points, triangles] : solids) {
    absl::StrAppend(&xml, "<object id=\"", ++id, R"(" type="model" name=")",
                    XmlText(name), "\"><mesh><vertices>\n");
    for (const auto [x, y, z] : points) {
      absl::StrAppendFormat(
          &xml, "<vertex x=\"%.9g\" y=\"%.9g\" z=\"%.9g\"/>\n", x, y, z);
    }
    xml += "</vertices><triangles>\n";
    for (const auto [a, b, c] : triangles) {
      absl::StrAppendFormat(&xml, "<triangle v1=\"%d\" v2=\"%d\" v3=\"%d\"/>\n",
                            a, b, c);
    }
    xml += "</triangles></mesh></object>\n";
    absl::StrAppend(&items, "<item objectid=\"", id, "\"/>\n");
  }
  return absl::StrCat(xml, "</resources>\n<build>\n", items,
                      "</build>\n</model>\n");
}

// Every entry is dated 1 January 1980, so that equal content gives equal bytes.
absl::StatusOr<std::string> Zipped(
    absl::Span<const std::pair<const char*, std::string_view>> entries) {
  constexpr zip_uint16_t kFirstDay = 1 << 5 | 1;
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_source_keep(buffer.get());
  zip_t* const archive =
      zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
  for (const auto& [name, content] : entries) {
    const zip_int64_t index = zip_file_add(
        archive, name,
        zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_file_set_dostime(archive, index, 0, kFirstDay, 0);
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 6);
  }
  zip_stat_t facts;
  if (zip_close(archive) != 0 || zip_source_stat(buffer.get(), &facts) != 0 ||
      zip_source_open(buffer.get()) != 0) {
    return absl::InternalError("the 3MF's archive could not be written");
  }
  std::string file(facts.size, 0);
  zip_source_read(buffer.get(), file.data(), file.size());
  return file;
}

}  // namespace

absl::StatusOr<std::string> Write3mf(const Model& model,
                                     const v1::ExportOptions& options,
                                     Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const auto solids,
                   print::MakePrint(model, options, 100, warnings));
  return Zipped({{"[Content_Types].xml", kContentTypes},
                 {"_rels/.rels", kRelationships},
                 {"3D/3dmodel.model", ModelXml(solids)}});
}

}  // namespace lintel
