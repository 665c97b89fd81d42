import type { VNode } from 'preact'
import { addStorey, copyStorey, deleteStorey } from '../editing/storeys.js'
import type { Clashes } from '../model/clashes.js'
import { LAYOUTS, type Layout, type Model } from '../model/model.js'
import { labelOf } from '../model/nodes.js'
import { Button, Choice, Menu } from '../page/controls.js'

function Toggles({ model, clashes }: { model: Model; clashes: Clashes }): VNode {
  const { shows, isLevelInView, cameraId } = model
  const toggle = (key: keyof Model['shows']): { pressed: boolean; action: () => unknown } => ({
    pressed: shows[key].value,
    action: () => (shows[key].value = !shows[key].value),
  })
  const togglePlan = (): void => {
    cameraId.value = undefined
    shows.plan.value = !shows.plan.value
  }
  // Rooms cannot be seen under other levels, so asking for them then opens the plan.
  const toggleRooms = (): void => {
    shows.rooms.value = !(shows.rooms.value && isLevelInView.value)
    if (!isLevelInView.value) togglePlan()
  }
  return (
    <>
      <Button pressed={shows.plan.value} action={togglePlan}>
        Plan
      </Button>
      <Button {...toggle('roofs')}>Roofs</Button>
      <Button {...toggle('zones')}>Zones</Button>
      <Button pressed={shows.rooms.value && isLevelInView.value} action={toggleRooms}>
        Rooms
      </Button>
      <Button {...toggle('clashes')} count={clashes.value?.length}>
        Clashes
      </Button>
    </>
  )
}

function Levels({ model }: { model: Model }): VNode {
  const level = model.level.value
  const chooseLayout = (layout: string): void => {
    model.layout.value = layout as Layout
    model.shows.roofs.value = layout !== 'Alone'
  }
  return (
    <>
      {level && (
        <Choice
          label="Level"
          value={level.id}
          options={model.levels.value.map((node) => [node.id, labelOf(node)])}
          choose={(id) => model.goToLevel(id)}
        />
      )}
      <Menu label="Storey">
        <Button once action={() => addStorey(model)}>
          Add a storey
        </Button>
        <Button once disabled={!level} action={() => copyStorey(model)}>
          Copy this storey
        </Button>
        <Button once disabled={!level} action={() => deleteStorey(model)}>
          Delete this storey
        </Button>
      </Menu>
      {level && !model.shows.plan.value && (
        <Choice
          label="Layout"
          value={model.layout.value}
          options={LAYOUTS.map((each) => [each, each])}
          choose={chooseLayout}
        />
      )}
    </>
  )
}

function CameraChoice({ model }: { model: Model }): VNode | null {
  const options = model.cameras.value.map((node) => [node.id, labelOf(node)] as const)
  if (options.length === 0) return null
  return (
    <Choice
      label="Camera"
      value={model.camera.value?.id ?? ''}
      options={[['', 'Free view'], ...options]}
      choose={(id) => model.lookThrough(id)}
    />
  )
}

/** The controls above the picture. They have a row of their own, so they never cover it. */
export function ViewBar({ model, clashes }: { model: Model; clashes: Clashes }): VNode {
  return (
    <div class="views row">
      <Button action={() => model.fit()}>Fit</Button>
      <Toggles model={model} clashes={clashes} />
      <Levels model={model} />
      <CameraChoice model={model} />
    </div>
  )
}
