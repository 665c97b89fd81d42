import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'

/**
 * A KTX2Loader whose worker is a file on the server. The transcoder needs `eval`, and the usual worker, made from a
 * Blob, would inherit the page's Content-Security-Policy. This one has its own, which allows `eval` and nothing else.
 */
export class ConfinedLoader extends KTX2Loader {
  /** The base class calls this for each image, so nothing is fetched before the first. */
  override init(): Promise<void> {
    this.transcoderPending ??= this.#start().catch((error) => {
      // The server may be back by the next image.
      this.transcoderPending = null
      throw error
    })
    return this.transcoderPending
  }

  async #start(): Promise<void> {
    const response = await fetch('ktx2_transcoder.wasm')
    if (!response.ok) throw new Error(`the KTX2 transcoder could not be fetched: status ${response.status}`)
    const transcoderBinary = await response.arrayBuffer()
    this.setWorkerLimit(1)
    this.workerPool.setWorkerCreator(() => {
      const worker = new Worker('ktx2_worker.js')
      worker.postMessage({ type: 'init', config: this.workerConfig, transcoderBinary })
      return worker
    })
  }
}
