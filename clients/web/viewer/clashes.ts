import type { Diagnostic } from '../src/gen/lintel/v1/update_pb.js'
import type { Mirror } from '../src/index.js'
import { Answer } from './answer.js'
import type { Model } from './model.js'

export type Clashes = Answer<Diagnostic[]>

const clashesIn = ({ nodes }: Mirror): Diagnostic[] =>
  [...nodes.values()].flatMap(({ diagnostics }) => diagnostics).filter(({ code }) => code.startsWith('clash-'))

/** While they are chosen. The mirror has them if the session has them switched on; otherwise the server is asked. */
export function followClashes(model: Model): Clashes {
  const { mirror, session } = model
  const live = { topic: 'live', followsMotion: true, ask: () => clashesIn(mirror) }
  const asked = { topic: 'asked', ask: async () => (await session.clashes()).clashes }
  return new Answer(model, () => (model.choices.clashes ? (mirror.resources?.clashes ? live : asked) : undefined))
}
