#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/files.h"
#include "formats/ifc/read/read.h"
#include "server/feed/fragmenter.h"
#include "server/feed/wire.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/rpc/reply.h"
#include "server/session/round.h"
#include "server/sync/sync.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

using SyncReply = Reply<v1::SyncResponse>;

struct File {
  Scene scene;
  v1::Format format;
  Diagnostics warnings;
  bool force;
};

absl::StatusOr<File> Read(const Backend& backend, const std::string& tenant,
                          const v1::SyncRequest& request) {
  absl::StatusOr<std::string> bytes =
      request.has_upload_id()
          ? backend.uploads.Take(tenant, request.upload_id())
          : request.file();
  absl::Status status = bytes.ok() ? CheckLimit(backend.runtime.limits,
                                                kMaxImportBytes, bytes->size())
                                   : bytes.status();
  status.Update(CheckMemory(backend.runtime.limits));
  RETURN_IF_ERROR(status);
  Diagnostics warnings;
  v1::Format format = v1::FORMAT_UNSPECIFIED;
  ASSIGN_OR_RETURN(Scene scene,
                   ReadScene(backend.runtime.engine, *std::move(bytes),
                             warnings, Reading::Of(request), &format));
  return File{std::move(scene), format, std::move(warnings), request.force()};
}

absl::StatusOr<Batch> EditsFor(const Engine& engine, const Scene& current,
                               const File& file) {
  if (file.scene.size() == 0 && current.size() > 0 && !file.force) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the file has no nodes, and would delete all ", current.size(),
        " of the session's; if that is meant, sync with force"));
  }
  if (!file.force &&
      std::ranges::count(file.warnings, kIfcCutOff, &Diagnostic::code) > 0) {
    return absl::InvalidArgumentError(
        "the IFC file is cut off, and what it lacks would be deleted; if that "
        "is "
        "meant, sync with force");
  }
  return EditsToMatch(engine, current, file.scene, file.format);
}

// Comparing and committing share a turn, so no other batch comes between them.
void Match(const Runtime& runtime, const File& file, const SyncReply& reply,
           SessionState& state) {
  const absl::StatusOr<const AuthoredScene*> authored = state.LoadScene();
  absl::StatusOr<Batch> edits =
      authored.ok() ? EditsFor(runtime.engine, (*authored)->scene, file)
                    : authored.status();
  if (!edits.ok()) {
    reply(edits.status());
    return;
  }
  v1::SyncResponse response;
  response.set_revision(state.Describe()->revision());
  response.set_edit_count(edits->size());
  AppendWithin(kMaxMessageBytes / 2, file.warnings,
               *response.mutable_warnings());
  if (edits->empty()) {
    reply(std::move(response));
    return;
  }
  std::vector<Submission> batches(1);
  batches.front() = {

      .abandoned = reply.abandoned(),
      .reply = [reply, response](
                   const absl::StatusOr<v1::ApplyResponse>& answer) mutable {
        if (answer.ok()) response.set_revision(answer->revision());
        if (answer.ok() && answer->has_error()) {
          *response.mutable_error() = answer->error();
        }
        reply(answer.ok()
                  ? absl::StatusOr<v1::SyncResponse>(std::move(response))
                  : answer.status());
      }};
  *batches.front().request.mutable_edits() = *std::move(edits);
  Screen(batches.front(), runtime.limits);
  state.Commit(std::move(batches));
}

}  // namespace

Unary* StartSync(const Backend& backend, Call& call,
                 const v1::SyncRequest& request, v1::SyncResponse* response) {
  const SyncReply reply(&call, response);
  const auto target =
      Admit(backend, call, {v1::RIGHT_EDIT}, request.session_id());
  if (!target.ok()) return reply(target.status());
  const std::string& tenant = target->pass.grant.tenant;
  backend.runtime.tasks.Enqueue(
      tenant, Lane::kImport,
      [&backend, &request, tenant, reply, session = target->session] {
        absl::StatusOr<File> file = backend.runtime.supervisor.ResultOf(
            [abandoned = reply.abandoned()](absl::Duration) {
              return abandoned() ? absl::CancelledError() : absl::OkStatus();
            },
            [&] { return Read(backend, tenant, request); });
        if (!file.ok()) {
          reply(file.status());
          return;
        }
        session->Post(
            [&backend, reply, file = *std::move(file)](SessionState& state) {
              Match(backend.runtime, file, reply, state);
            });
      });
  return reply.later();
}

}  // namespace lintel::server
