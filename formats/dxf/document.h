#ifndef LINTEL_FORMATS_DXF_DOCUMENT_H_
#define LINTEL_FORMATS_DXF_DOCUMENT_H_

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/dxf/tag_writer.h"

namespace lintel::dxf {

// The frame of a DXF file of AutoCAD 2007, whose text is UTF-8: its header,
// tables, blocks and objects, round the entities that the caller writes.
class Document {
 public:
  // The name of the dashed line type.
  static constexpr std::string_view kDashed = "DASHED";

  // The file is in millimetres, or with `feet` in inches. `paper` is the length
  // in those units of a millimetre on paper.
  Document(bool feet, double paper);

  // Starts an entity on a layer, which is added if it is new. It goes into the
  // open block, or else into the model space.
  TagWriter& Entity(std::string_view type, const std::string& layer);
  // Marks a layer as one that is not plotted.
  void DoNotPlot(const std::string& layer) { is_plotted_[layer] = false; }

  // Opens the block that draws a dimension, and returns its name.
  std::string BeginDimensionBlock();
  void EndBlock();

  // Returns the file, which opens with `extents` in view.
  std::string Finish(const Box& extents);

 private:
  void BeginBlock(const std::string& name, int flags);
  void WriteHeader(const Box& extents, TagWriter& out);
  void WriteTables(const Box& extents, const std::string& plot_style,
                   TagWriter& out);

  const bool feet_;
  const double paper_;
  int handles_ = 0;
  TagWriter entities_{handles_};
  TagWriter blocks_{handles_};
  // The name and the handle of each block's record. The model space's is first.
  std::vector<std::pair<std::string, std::string>> records_;
  bool in_block_ = false;
  std::map<std::string, bool> is_plotted_ = {{"0", true}};
};

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_DOCUMENT_H_
