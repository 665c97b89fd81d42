import { Client, Code, ConnectError } from '../src/index.js'
import { brand, fill, h, hideProgress, messageOf } from './dom.js'
import { acceptDrops, showHome } from './home.js'
import { showWorkspace } from './workspace.js'

/** One in the address, after `#token=`, is moved out of sight. It lasts as long as the tab. */
function takeToken(): string | undefined {
  const given = new URLSearchParams(location.hash.slice(1)).get('token')
  if (given) {
    sessionStorage.setItem('token', given)
    history.replaceState(null, '', location.pathname + location.search)
  }
  // One that no header can hold is as good as none.
  return sessionStorage.getItem('token')?.match(/^[!-~]+$/)?.[0]
}

function tokenForm(): HTMLElement {
  const input = h('input', { type: 'password', ariaLabel: 'Token', placeholder: 'Token' })
  const onsubmit = (event: Event): void => {
    event.preventDefault()
    sessionStorage.setItem('token', input.value.trim())
    location.reload()
  }
  return h('form', { className: 'row', onsubmit }, input, h('button', {}, 'Sign in'))
}

const client = new Client(new URL('.', location.href).href, { token: takeToken(), patience: Infinity })
const id = new URLSearchParams(location.search).get('session')
acceptDrops(client)
try {
  await (id ? showWorkspace(client.session(id)) : showHome(client))
} catch (error) {
  const needsToken = [Code.Unauthenticated, Code.PermissionDenied].includes(ConnectError.from(error).code)
  hideProgress()
  const reason = h('p', { role: 'alert' }, messageOf(error))
  fill(document.body, [h('main', { className: 'home' }, brand(), reason, needsToken && tokenForm())])
}
