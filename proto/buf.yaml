version: v2
lint:
  use:
    - STANDARD
  except:
    # Methods follow Google's API conventions, which return the resource itself.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_REQUEST_STANDARD_NAME
    - RPC_RESPONSE_STANDARD_NAME
  ignore:
    # gRPC fixes these names.
    - grpc/health
# `./dev lint` compares the protocol with released.binpb, a buf image of the last release (commit 05c1c53). The image is
# committed so that the check needs no git history. After a release, make it again from the top of the repository:
#   git archive COMMIT:proto | buf build '-#format=tar' --exclude-source-info -o proto/released.binpb
breaking:
  use:
    # A message may move to another file of its package. Nothing may be removed, renamed or renumbered.
    - PACKAGE
