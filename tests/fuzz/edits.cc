// Applies any batches, and checks that the log replays, that undo restores, and
// that the result is a fresh build's. An input is an ApplyRequest, in which an
// empty edit ends a batch.

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "absl/log/check.h"
#include "absl/log/globals.h"
#include "formats/files.h"
#include "kernel/scene/inverter.h"
#include "lintel/v1/service.pb.h"
#include "server/store/effects.h"
#include "systems/standard_engine.h"
#include "tests/support/compare.h"
#include "tests/support/edit_generator.h"

namespace lintel {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::vector<Batch> BatchesOf(const v1::ApplyRequest& input) {
  std::vector<Batch> batches(1);
  for (const v1::Edit& edit : input.edits()) {
    if (edit.action_case() == v1::Edit::ACTION_NOT_SET) {
      batches.emplace_back();
    } else {
      *batches.back().Add() = edit;
    }
  }
  return batches;
}

// Whether the batch was accepted.
bool Apply(const Batch& batch, Scene& scene) {
  Transaction transaction(scene);
  if (transaction.Stage(batch)) return false;
  for (const Effect& effect : transaction.effects()) scene.Apply(effect);
  return true;
}

std::string Saved(const Scene& scene) {
  return *WriteModel(Model::OfAuthored(StandardEngine(), scene),
                     v1::FORMAT_LINTEL);
}

void Check(const std::vector<Batch>& batches) {
  const Engine& engine = StandardEngine();
  World world(engine, Scene(engine.schema), /*parallel_threshold=*/SIZE_MAX);
  world.Update();
  const Limits limits;
  SceneUsage usage(world.scene(), limits);
  store::Record log;
  std::vector<Batch> inverses;
  std::vector<std::string> states;
  for (const Batch& batch : batches) {
    Transaction transaction(world.scene(), &usage);
    if (transaction.Stage(batch)) continue;
    states.push_back(Saved(world.scene()));
    inverses.push_back(Inverter(world.scene()).Invert(transaction.effects()));
    server::AddEffects(transaction.effects(), log);
    usage.Add(transaction.growth());
    world.Apply(transaction.effects());
    world.Update();
  }
  CHECK_EQ(usage.bytes(), SceneUsage(world.scene(), limits).bytes());
  const auto replay = [&] {
    Scene scene(engine.schema);
    store::Record record = log;
    CHECK_OK(server::Replay(record, scene));
    return scene;
  };
  CHECK_EQ(DerivedDifference(world, TestWorld(replay(), SIZE_MAX).world()), "");
  CHECK_OK(WriteModel(Model::Capture(world), v1::FORMAT_GLB));
  Scene scene = replay();
  CHECK(Saved(scene) == Saved(world.scene()));
  for (size_t i = inverses.size(); i-- > 0;) {
    CHECK(Apply(inverses[i], scene)) << "an inverse was refused";
    CHECK(Saved(scene) == states[i]) << "an inverse did not restore the scene";
  }
}

// Sets some number within the message to a value that tends to cause trouble.
void Disturb(Message& message, std::mt19937& random) {
  static constexpr double kValues[] = {
      0,    -0.0,     1e-300, 1e-9, 1e-5, 1e-3, 0.05, 1,   -1,
      M_PI, M_PI / 2, 7.3,    250,  1e4,  1e7,  -1e8, 1e9, INFINITY};
  const auto* reflection = message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection->ListFields(message, &fields);
  const auto* type = message.GetDescriptor();
  if (type->field_count() == 0) return;
  const FieldDescriptor* field =
      fields.empty() || random() % 4 == 0
          ? type->field(random() % type->field_count())
          : fields[random() % fields.size()];
  const double value = kValues[random() % std::size(kValues)];
  if (field->is_map()) return;
  if (field->is_repeated()) {
    const int size = reflection->FieldSize(message, field);
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) {
      reflection->AddDouble(&message, field, value);
    }
    if (field->message_type() == nullptr) return;
    const int index = random() % (size + 1);
    return Disturb(index == size ? *reflection->AddMessage(&message, field)
                                 : *reflection->MutableRepeatedMessage(
                                       &message, field, index),
                   random);
  }
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return Disturb(*reflection->MutableMessage(&message, field), random);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return reflection->SetDouble(&message, field, value);
    case FieldDescriptor::CPPTYPE_INT32:
      return reflection->SetInt32(&message, field,
                                  std::clamp(value, -1e9, 1e9));
    case FieldDescriptor::CPPTYPE_ENUM:
      return reflection->SetEnumValue(&message, field, random() % 12);
    case FieldDescriptor::CPPTYPE_BOOL:
      return reflection->SetBool(&message, field, random() % 2);
    default:
      return reflection->ClearField(&message, field);
  }
}

// Byte mutations alone seldom make a batch that is valid.
void Mutate(v1::ApplyRequest& input, unsigned seed) {
  std::mt19937 random(seed);
  Batch& edits = *input.mutable_edits();
  if (!edits.empty() && random() % 3 != 0) {
    const int index = random() % edits.size();
    return random() % 5 == 0 ? edits.DeleteSubrange(index, 1)
                             : Disturb(edits[index], random);
  }
  Scene scene(StandardEngine().schema);
  for (const Batch& batch : BatchesOf(input)) Apply(batch, scene);
  EditGenerator generator(seed);
  for (int i = 0; i < 8; ++i) {
    const Batch batch = generator.Next(scene);
    if (!Apply(batch, scene)) continue;
    edits.Add();
    edits.MergeFrom(batch);
  }
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned seed) {
  v1::ApplyRequest input;
  if (seed % 4 == 0 || !input.ParseFromArray(data, size)) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  Mutate(input, seed);
  return input.SerializeToArray(data, max_size) ? input.ByteSizeLong() : size;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
  v1::ApplyRequest input;
  if (!input.ParseFromArray(data, size)) return -1;
  Check(BatchesOf(input));
  return 0;
}

}  // namespace lintel
