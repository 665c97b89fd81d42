import type { ReadonlySignal } from '@preact/signals'
import type { Diagnostic } from '../../src/gen/lintel/v1/update_pb.js'
import type { Mirror } from '../../src/index.js'
import { followAnswer } from './answer.js'
import type { Model } from './model.js'

export type Clashes = ReadonlySignal<Diagnostic[] | undefined>

const clashesIn = ({ nodes }: Mirror): Diagnostic[] =>
  [...nodes.values()].flatMap(({ diagnostics }) => diagnostics).filter(({ code }) => code.startsWith('clash-'))

/** Follows clashes while they are shown. The mirror has them if the session has them on; otherwise the server is asked. */
export function followClashes(model: Model): Clashes {
  const { mirror, session } = model
  const live = { topic: 'live', followsMotion: true, ask: () => clashesIn(mirror) }
  const asked = { topic: 'asked', ask: async () => (await session.clashes()).clashes }
  return followAnswer(model, () => (model.shows.clashes.value ? (mirror.resources?.clashes ? live : asked) : undefined))
}
