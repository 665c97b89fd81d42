#include "formats/dxf/document.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "analysis/drawing/drawing.h"

namespace lintel::dxf {
namespace {

// Writes one table, from its construction to its destruction.
class TableWriter {
 public:
  TableWriter(std::string_view type, std::string_view record_class, int count,
              TagWriter& out)
      : type_(type),
        record_class_(record_class),
        handle_(out.NewHandle()),
        out_(out) {
    out.Tag(0, "TABLE").Tag(2, type).Tag(5, handle_).Tag(330, "0");
    out.Tag(100, "AcDbSymbolTable").Tag(70, count);
    if (type == "DIMSTYLE") out.Tag(100, "AcDbDimStyleTable");
  }
  TableWriter(const TableWriter&) = delete;
  TableWriter& operator=(const TableWriter&) = delete;
  ~TableWriter() { out_.Tag(0, "ENDTAB"); }

  TagWriter& Record(std::string_view name, std::string_view handle = "") const {
    out_.Begin(type_, handle_, handle).Tag(100, "AcDbSymbolTableRecord");
    return out_.Tag(100, absl::StrCat("AcDb", record_class_, "TableRecord"))
        .Tag(2, name)
        .Tag(70, 0);
  }

 private:
  const std::string_view type_;
  const std::string_view record_class_;
  const std::string handle_;
  TagWriter& out_;
};

void WriteLineTypes(double paper, TagWriter& out) {
  using drawing::Style;
  const TableWriter table("LTYPE", "Linetype", 4, out);
  for (const char* name : {"ByBlock", "ByLayer", "Continuous"}) {
    table.Record(name).Tag(3, "").Tag(72, 65).Tag(73, 0).Tag(40, 0);
  }
  table.Record(Document::kDashed).Tag(3, "Dashed").Tag(72, 65).Tag(73, 2);
  out.Tag(40, (Style::kDash + Style::kGap) * paper);
  out.Tag(49, Style::kDash * paper)
      .Tag(74, 0)
      .Tag(49, -Style::kGap * paper)
      .Tag(74, 0);
}

// A dimension that is edited is drawn anew in this style: with slashes, and
// with its figure over its line, to a millimetre or an eighth of an inch.
void WriteDimensionStyle(bool feet, double paper, TagWriter& out) {
  const TableWriter table("DIMSTYLE", "DimStyle", 1, out);
  table.Record("Standard")
      .Tag(40, paper)
      .Tag(42, 0)
      .Tag(44, 1)
      .Tag(73, 0)
      .Tag(74, 0)
      .Tag(77, 1);
  out.Tag(140, 1.6)
      .Tag(142, 0.6)
      .Tag(147, 0.7)
      .Tag(271, feet ? 3 : 0)
      .Tag(277, feet ? 4 : 2);
}

// Every layer must name a plot style, so there is an empty one.
void WriteObjects(const std::string& plot_style, TagWriter& out) {
  const std::string root = out.NewHandle();
  const std::string groups = out.NewHandle();
  const std::string styles = out.NewHandle();
  out.Begin("DICTIONARY", "0", root).Tag(100, "AcDbDictionary").Tag(281, 1);
  out.Tag(3, "ACAD_GROUP")
      .Tag(350, groups)
      .Tag(3, "ACAD_PLOTSTYLENAME")
      .Tag(350, styles);
  out.Begin("DICTIONARY", root, groups).Tag(100, "AcDbDictionary").Tag(281, 1);
  out.Begin("ACDBDICTIONARYWDFLT", root, styles)
      .Tag(100, "AcDbDictionary")
      .Tag(281, 1);
  out.Tag(3, "Normal")
      .Tag(350, plot_style)
      .Tag(100, "AcDbDictionaryWithDefault")
      .Tag(340, plot_style);
  out.Begin("ACDBPLACEHOLDER", styles, plot_style);
}

void WriteClasses(TagWriter& out) {
  for (const auto [type, name] :
       {std::pair("ACDBDICTIONARYWDFLT", "AcDbDictionaryWithDefault"),
        std::pair("ACDBPLACEHOLDER", "AcDbPlaceHolder")}) {
    out.Tag(0, "CLASS").Tag(1, type).Tag(2, name).Tag(3, "ObjectDBX Classes");
    out.Tag(90, 0).Tag(91, 1).Tag(280, 0).Tag(281, 0);
  }
}

}  // namespace

Document::Document(bool feet, double paper) : feet_(feet), paper_(paper) {
  for (const char* name : {"*Model_Space", "*Paper_Space"}) {
    BeginBlock(name, 0);
    EndBlock();
  }
}

TagWriter& Document::Entity(std::string_view type, const std::string& layer) {
  is_plotted_.try_emplace(layer, true);
  TagWriter& out = in_block_ ? blocks_ : entities_;
  out.Begin(type, (in_block_ ? records_.back() : records_.front()).second);
  return out.Tag(100, "AcDbEntity").Tag(8, layer);
}

void Document::BeginBlock(const std::string& name, int flags) {
  records_.emplace_back(name, blocks_.NewHandle());
  in_block_ = true;
  Entity("BLOCK", "0").Tag(100, "AcDbBlockBegin").Tag(2, name).Tag(70, flags);
  blocks_.Point3(10, {}).Tag(3, name).Tag(1, "");
}

std::string Document::BeginDimensionBlock() {
  constexpr int kAnonymous = 1;
  BeginBlock(absl::StrCat("*D", records_.size() - 1), kAnonymous);
  return records_.back().first;
}

void Document::EndBlock() {
  Entity("ENDBLK", "0").Tag(100, "AcDbBlockEnd");
  in_block_ = false;
}

void Document::WriteHeader(const Box& extents, TagWriter& out) {
  out.Tag(9, "$ACADVER")
      .Tag(1, "AC1021")
      .Tag(9, "$DWGCODEPAGE")
      .Tag(3, "ANSI_1252");
  out.Tag(9, "$EXTMIN")
      .Point3(10, extents.min)
      .Tag(9, "$EXTMAX")
      .Point3(10, extents.max);
  out.Tag(9, "$HANDSEED").Tag(5, out.NewHandle());
  out.Tag(9, "$INSUNITS")
      .Tag(70, feet_ ? 1 : 4)
      .Tag(9, "$MEASUREMENT")
      .Tag(70, feet_ ? 0 : 1);
}

void Document::WriteTables(const Box& extents, const std::string& plot_style,
                           TagWriter& out) {
  TableWriter("VPORT", "Viewport", 1, out)
      .Record("*Active")
      .Point2(10, {})
      .Point2(11, {1, 1})
      .Point2(12, extents.centre())
      .Tag(40, 1.1 * std::max({extents.size().y, extents.size().x / 1.5, 1.0}))
      .Tag(41, 1.5);
  WriteLineTypes(paper_, out);
  {
    const TableWriter layers("LAYER", "Layer", is_plotted_.size(), out);
    for (const auto& [name, is_plotted] : is_plotted_) {
      layers.Record(name).Tag(62, is_plotted ? 7 : 8).Tag(6, "Continuous");
      out.Tag(290, is_plotted ? 1 : 0).Tag(370, -3).Tag(390, plot_style);
    }
  }
  TableWriter("STYLE", "TextStyle", 1, out)
      .Record("Standard")
      .Tag(40, 0)
      .Tag(41, 1)
      .Tag(50, 0)
      .Tag(71, 0)
      .Tag(42, 2.5)
      .Tag(3, "arial.ttf")
      .Tag(4, "");
  for (const char* type : {"VIEW", "UCS"}) {
    const TableWriter empty(type, "", 0, out);
  }
  TableWriter("APPID", "RegApp", 1, out).Record("ACAD");
  WriteDimensionStyle(feet_, paper_, out);
  const TableWriter records("BLOCK_RECORD", "Block", records_.size(), out);
  for (const auto& [name, handle] : records_) records.Record(name, handle);
}

// The header is written last, since it has the first handle that is still free.
std::string Document::Finish(const Box& extents) {
  TagWriter header(handles_);
  TagWriter classes(handles_);
  TagWriter tables(handles_);
  TagWriter objects(handles_);
  const std::string plot_style = objects.NewHandle();
  WriteClasses(classes);
  WriteTables(extents, plot_style, tables);
  WriteObjects(plot_style, objects);
  WriteHeader(extents, header);
  std::string file;
  for (const auto& [name, section] : {std::pair("HEADER", &header),
                                      {"CLASSES", &classes},
                                      {"TABLES", &tables},
                                      {"BLOCKS", &blocks_},
                                      {"ENTITIES", &entities_},
                                      {"OBJECTS", &objects}}) {
    absl::StrAppend(&file, "  0\nSECTION\n  2\n", name, "\n", section->text(),
                    "  0\nENDSEC\n");
  }
  return file + "  0\nEOF\n";
}

}  // namespace lintel::dxf
