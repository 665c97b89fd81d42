#ifndef LINTEL_FORMATS_IFC_TEST_FIXTURE_H_
#define LINTEL_FORMATS_IFC_TEST_FIXTURE_H_

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "formats/files.h"
#include "systems/standard_engine.h"
#include "systems/testing/test_world.h"

namespace lintel {

inline std::string Sample(const std::string& name) {
  std::ifstream file("formats/ifc/samples/" + name);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Returns the GlobalId that the samples give to a thing of that name.
inline std::string IdOf(std::string_view name) {
  std::string id = "0" + std::string(name);
  std::ranges::replace(id, ' ', '_');
  id.resize(22, '0');
  return id;
}

inline std::string Replaced(const std::string& sample, std::string_view from,
                            std::string_view to) {
  EXPECT_THAT(sample, testing::HasSubstr(from));
  return absl::StrReplaceAll(sample, {{from, to}});
}

// Returns the number of the first entity whose line has `text`, as in "#12".
inline std::string RefTo(const std::string& file, std::string_view text) {
  const size_t start = file.rfind("\n#", file.find(text)) + 1;
  return file.substr(start, file.find('=', start) - start);
}

// Returns the file with another definition of that entity.
inline std::string Redefined(std::string file, const std::string& ref,
                             const std::string& entity) {
  const size_t start = file.find("\n" + ref + "=") + ref.size() + 2;
  return file.replace(start, file.find(";\n", start) - start, entity);
}

// Returns the file with more entities.
inline std::string Extended(const std::string& file,
                            const std::string& entities) {
  return Replaced(file, "DATA;\n", "DATA;\n" + entities);
}

// The messages of reading a file. They are a base, so that they exist before
// the world.
struct Messages {
  Diagnostics messages;
};

// A file that has been read and built.
class Opened : public Messages, public TestWorld {
 public:
  explicit Opened(const std::string& file)
      : TestWorld(ReadScene(StandardEngine(), file, messages).value()) {}

  // Returns the notes or the warnings, a line each.
  std::string Said(bool notes) const {
    std::string text;
    for (const Diagnostic& each : messages) {
      if (each.note == notes) text += each.message + "\n";
    }
    return text;
  }
};

inline std::string IfcOf(TestWorld& world) {
  return WriteModel(Model::Capture(world.world()), v1::FORMAT_IFC).value();
}

}  // namespace lintel

#endif  // LINTEL_FORMATS_IFC_TEST_FIXTURE_H_
