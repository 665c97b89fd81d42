import { type Signal, useComputed } from '@preact/signals'
import type { VNode } from 'preact'
import { addRoof } from '../editing/roofs.js'
import { type Model, TOOLS } from '../model/model.js'
import { Brand, Button } from '../page/controls.js'
import { rename } from '../sessions/names.js'
import { DownloadMenu } from './downloads.js'

function ClockButtons({ model: { session, mirror, updates } }: { model: Model }): VNode {
  const isPlaying = useComputed(() => updates.value > 0 && mirror.clock.playing).value
  const hasRun = useComputed(() => updates.value > 0 && mirror.clock.step > 0n).value
  return (
    <>
      {hasRun && <Button action={() => session.updateClock({ rewind: true })}>Rewind</Button>}
      <Button action={() => session.updateClock({ playing: !isPlaying })}>{isPlaying ? 'Pause' : 'Play'}</Button>
    </>
  )
}

export function Toolbar({ model, name }: { model: Model; name: Signal<string> }): VNode {
  const { session, history, tool } = model
  return (
    <header class="bar row">
      <Brand />
      <h1>
        <Button once title="Rename" action={async () => (name.value = await rename(session, name.value))}>
          {name.value}
        </Button>
      </h1>
      <div class="row tools">
        {TOOLS.map((each) => (
          <Button key={each} pressed={each === tool.value} action={() => (tool.value = each)}>
            {each}
          </Button>
        ))}
        <Button once action={() => addRoof(model)}>
          Roof
        </Button>
      </div>
      <div class="row end">
        <Button disabled={history.undos.value.length === 0} action={history.undo}>
          Undo
        </Button>
        <Button disabled={history.redos.value.length === 0} action={history.redo}>
          Redo
        </Button>
        <ClockButtons model={model} />
        <DownloadMenu model={model} name={name.value} />
      </div>
    </header>
  )
}
