#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "kernel/scene/load.h"
#include "kernel/scene/test_json.h"
#include "kernel/scene/transaction.h"

namespace lintel {
namespace {

using Error = v1::EditError;
using ::testing::HasSubstr;
using ::testing::SizeIs;

const Schema& TestSchema() {
  static const Schema schema =
      *Schema::Create({{Declaration::Role::kKind,
                        {IdOf<v1::Wall>(), &v1::Wall::default_instance()},
                        {KindsOf<v1::Level>(), "wall.span"}}});
  return schema;
}

// Such as "a(b c) d", with a dash before each node that is not active.
std::string Tree(const Scene& scene, Handle parent = Handle::Root()) {
  std::string text;
  for (const Handle child : scene.children(parent)) {
    const std::string below = Tree(scene, child);
    absl::StrAppend(&text, text.empty() ? "" : " ",
                    scene.active(child) ? "" : "-", scene.id(child),
                    below.empty() ? "" : "(" + below + ")");
  }
  return text;
}

class EditTest : public ::testing::Test {
 protected:
  EditTest() {
    Apply("create:{id:'level', level:{}}",
          "create:{id:'w', parent:'level', wall:{start:{x:1,z:2}, end:{x:4}, "
          "height:3}}",
          "create:{id:'a', group:{}}", "create:{id:'b', parent:'a', group:{}}",
          "create:{id:'c', parent:'a', group:{}}");
  }

  template <typename... Json>
  void Apply(const Json&... edits) {
    scene_.ClearChanges();
    Transaction transaction(scene_);
    const auto error = transaction.Stage(Edits(edits...));
    ASSERT_FALSE(error) << error->DebugString();
    for (const Effect& effect : transaction.effects()) scene_.Apply(effect);
  }

  const v1::Node& Node(const char* id) {
    return *scene_.node(*scene_.Find(id));
  }

  Scene scene_{TestSchema()};
};

TEST_F(EditTest, FindsNodesByIdAndByKind) {
  const Handle wall = *scene_.Find("w");
  EXPECT_EQ(scene_.Get<v1::Wall>(wall)->height(), 3);
  EXPECT_EQ(scene_.Get<v1::Level>(wall), nullptr);
  EXPECT_THAT(scene_.NodesOfKind(*TestSchema().FindKind(IdOf<v1::Group>())),
              SizeIs(3));
}

TEST_F(EditTest, MovesReorderAndReparent) {
  Apply("move:{id:'c', before:'b'}");
  EXPECT_EQ(Tree(scene_), "level(w) a(c b)");
  Apply("move:{id:'b', parent:'', before:'level'}",
        "move:{id:'a', parent:'b'}");
  EXPECT_EQ(Tree(scene_), "b(a(c)) level(w)");
}

TEST_F(EditTest, OrderSurvivesManyMovesIntoOneGapAndFewOthersAreRenumbered) {
  constexpr size_t kMoves = 3000;
  size_t touched = 0;
  for (size_t i = 0; i < kMoves; ++i) {
    Apply(absl::StrCat("create:{id:'", i, "', parent:'a', group:{}}"),
          absl::StrCat("move:{id:'", i, "', before:'c'}"));
    touched += scene_.changes().touched.size();
  }
  EXPECT_LT(touched, 10 * kMoves);
  Handle node = *scene_.Find("b");
  for (size_t i = 0; i <= kMoves; ++i) {
    const Handle next = scene_.next(node);
    ASSERT_EQ(scene_.id(next), i < kMoves ? absl::StrCat(i) : "c");
    ASSERT_LT(scene_.order(node), scene_.order(next));
    node = next;
  }
}

TEST_F(EditTest, DeleteTakesTheSubtreeAsStaged) {
  Apply("move:{id:'c', parent:''}", "create:{id:'d', parent:'b', group:{}}",
        "delete:{id:'a'}", "create:{id:'d', group:{}}",
        "create:{id:'b', group:{}}");
  EXPECT_EQ(Tree(scene_), "level(w) c d b");
}

TEST_F(EditTest, DisablingReachesTheSubtree) {
  Apply("update:{node:{id:'a', disabled:true}}",
        "move:{id:'level', parent:'b'}");
  EXPECT_EQ(Tree(scene_), "-a(-b(-level(-w)) -c)");
  Apply("move:{id:'b', parent:''}");
  EXPECT_EQ(Tree(scene_), "-a(-c) b(level(w))");
}

TEST_F(EditTest, UpdateReplacesFieldsWholeAndClearsThoseMasked) {
  Apply("update:{node:{id:'w', wall:{start:{x:7}}}, mask:'wall.height'}");
  EXPECT_FALSE(Node("w").wall().start().has_z());
  EXPECT_FALSE(Node("w").wall().has_height());
  EXPECT_EQ(Node("w").wall().end().x(), 4);
  EXPECT_FALSE(Node("w").wall().has_thickness()) << "defaults are not stored";
}

TEST_F(EditTest, UpdateKeepsTheRestOfAFieldThatTheMaskLeadsInto) {
  Apply("update:{node:{id:'w', wall:{start:{x:1, z:2}, end:{x:4, z:3}}}}",
        "update:{node:{id:'w', wall:{start:{x:7}, end:{x:5}}},"
        " mask:'wall.start.x'}");
  EXPECT_EQ(Node("w").wall().start().x(), 7);
  EXPECT_EQ(Node("w").wall().start().z(), 2);
  EXPECT_FALSE(Node("w").wall().end().has_z());
}

TEST_F(EditTest, AnUpdateLeavesUnknownFieldsAlone) {
  Batch batch = Edits("update:{node:{id:'w', wall:{height:3}}}");
  v1::Node& patch = *batch[0].mutable_update()->mutable_node();
  patch.mutable_unknown_fields()->AddVarint(999, 1);
  patch.mutable_wall()->mutable_unknown_fields()->AddVarint(999, 1);
  Transaction transaction(scene_);
  ASSERT_FALSE(transaction.Stage(batch));
  EXPECT_EQ(
      std::get<ReplaceNode>(transaction.effects()[0]).node->SerializeAsString(),
      scene_.node(*scene_.Find("w"))->SerializeAsString());
}

TEST_F(EditTest, SlotsMergeByName) {
  Apply("update:{node:{id:'w', slots:{interior:'oak', edge:'ash'}}}",
        "update:{node:{id:'w', slots:{exterior:'brick', edge:''}}}");
  EXPECT_THAT(Node("w").slots(), SizeIs(2));
  EXPECT_EQ(Node("w").slots().at("interior"), "oak");
}

TEST_F(EditTest, OnlyComponentsThatDifferCountAsEdited) {
  Apply("update:{node:{id:'w', name:'North', wall:{height:3}}}");
  EXPECT_THAT(scene_.changes().edited, SizeIs(0));
  Apply("update:{node:{id:'w', wall:{height:4}}}");
  EXPECT_THAT(scene_.changes().edited, SizeIs(1));
}

TEST_F(EditTest, RefusalsNameTheEditTheNodeAndTheField) {
  const struct {
    const char* edit;
    Error::Code code;
    const char* node;
    const char* field;
  } cases[] = {
      {"update:{node:{id:'w', wall:{end:{x:'NaN'}}}}",
       Error::CODE_INVALID_VALUE, "w", "wall.end.x"},
      {"update:{node:{id:'w', wall:{bulge:1e10}}}", Error::CODE_INVALID_VALUE,
       "w", "wall.bulge"},
      {"update:{node:{id:'w', wall:{thickness:0}}}", Error::CODE_INVALID_VALUE,
       "w", "wall.thickness"},
      {"update:{node:{id:'w', wall:{front:9}}}", Error::CODE_INVALID_VALUE, "w",
       "wall.front"},
      {"update:{node:{id:'w'}, mask:'wall.end'}", Error::CODE_INVALID_VALUE,
       "w", "wall.end"},
      {"update:{node:{id:'w'}, mask:'wall.nope'}", Error::CODE_INVALID_VALUE,
       "w", "mask"},
      {"update:{node:{id:'w', transform:{}}}", Error::CODE_NOT_OWNER, "w",
       "transform"},
      {"update:{node:{id:'w', group:{}}}", Error::CODE_INVALID_VALUE, "w",
       "kind"},
      {"update:{node:{id:'b', parent:'c'}}", Error::CODE_INVALID_VALUE, "b",
       "parent"},
      {"update:{node:{id:'b', transform:{rotation:{}}}}",
       Error::CODE_INVALID_VALUE, "b", "transform.rotation"},
      {"create:{id:'z', zone:{outline:{points:[{},{}]}}}",
       Error::CODE_INVALID_VALUE, "z", "zone.outline.points"},
      {"create:{id:'x'}", Error::CODE_INVALID_VALUE, "x", "kind"},
      {"create:{group:{}}", Error::CODE_INVALID_VALUE, "", "id"},
      {"configure:{resources:{materials:{m:{color:'red'}}}}",
       Error::CODE_INVALID_VALUE, "", "materials[m].color"},
      {"move:{id:'b', before:'w'}", Error::CODE_INVALID_VALUE, "b", "before"},
      {"", Error::CODE_INVALID_VALUE, "", "action"},
      {"delete:{id:'x'}", Error::CODE_UNKNOWN_ID, "x", "id"},
      {"create:{id:'x', parent:'y', group:{}}", Error::CODE_UNKNOWN_ID, "x",
       "parent"},
      {"create:{id:'first', group:{}}", Error::CODE_DUPLICATE_ID, "first",
       "id"},
      {"move:{id:'w', parent:'a'}", Error::CODE_WRONG_PARENT, "w", "parent"},
      {"move:{id:'a', parent:'b'}", Error::CODE_CYCLE, "a", "parent"},
      {"move:{id:'a', parent:'a'}", Error::CODE_CYCLE, "a", "parent"},
  };
  Transaction transaction(scene_);
  for (const auto& [edit, code, node, field] : cases) {
    const auto error =
        transaction.Stage(Edits("create:{id:'first', group:{}}", edit));
    ASSERT_TRUE(error) << edit;
    EXPECT_EQ(std::tuple(error->edit_index(), error->code(), error->node(),
                         error->field()),
              std::tuple(1, code, node, field))
        << edit;
  }
  EXPECT_THAT(transaction.effects(), SizeIs(0));
}

TEST_F(EditTest, ARefusedBatchLeavesEarlierOnesStaged) {
  Transaction transaction(scene_);
  EXPECT_FALSE(
      transaction.Stage(Edits("create:{id:'d', parent:'b', group:{}}")));
  EXPECT_TRUE(transaction.Stage(Edits("delete:{id:'a'}", "delete:{id:'d'}")));
  EXPECT_FALSE(transaction.Stage(Edits("move:{id:'c', parent:'d'}")));
  for (const Effect& effect : transaction.effects()) scene_.Apply(effect);
  EXPECT_EQ(Tree(scene_), "level(w) a(b(d(c)))");
}

TEST(LoadTest, KeepsWhatIsWrongButDisablesIt) {
  Diagnostics warnings;
  const absl::StatusOr<Scene> scene =
      LoadScene(TestSchema(), FromJson<v1::Scene>(R"({nodes:[
      {id:'child', parent:'level', group:{}}, {id:'level', level:{}},
      {id:'thin', parent:'level', wall:{start:{}, end:{x:1}, thickness:-1}},
      {id:'tail', parent:'x', group:{}},
      {id:'x', parent:'y', group:{}}, {id:'y', parent:'x', group:{}},
      {id:'lost', parent:'gone', group:{}}, {id:'blank'}]})"),
                warnings);
  ASSERT_TRUE(scene.ok());
  EXPECT_EQ(Tree(*scene), "level(child -thin) -x(-tail -y) -lost -blank");
  EXPECT_EQ(scene->node(*scene->Find("lost"))->imported().parent(), "gone");
  ASSERT_THAT(warnings, SizeIs(4));
  EXPECT_THAT(warnings[2].message,
              HasSubstr("its file was read: wall.thickness must be above 0"));
}

TEST(LoadTest, RefusesRepeatedIdsAndLaterFormats) {
  Diagnostics warnings;
  const auto error = [&](const char* json) {
    return LoadScene(TestSchema(), FromJson<v1::Scene>(json), warnings)
        .status()
        .ToString();
  };
  EXPECT_THAT(error("{nodes:[{id:'a'},{id:'a'}]}"), HasSubstr("two nodes"));
  EXPECT_THAT(error("{formatVersion:3}"), HasSubstr("format version 3"));
}

TEST(LoadTest, ADeepHierarchyNeedsNoDeepStack) {
  v1::Scene content;
  for (int i = 0; i < 100000; ++i) {
    v1::Node& node = *content.add_nodes();
    node.set_id(absl::StrCat(i));
    if (i > 0) node.set_parent(absl::StrCat(i - 1));
    node.mutable_group();
  }
  Diagnostics warnings;
  Scene scene = *LoadScene(TestSchema(), content, warnings);
  Transaction transaction(scene);
  ASSERT_FALSE(transaction.Stage(Edits("delete:{id:'1'}")));
  scene.Apply(transaction.effects().front());
  EXPECT_EQ(scene.size(), 1);
}

}  // namespace
}  // namespace lintel
