import type { SpawnOptions } from './effect.js';
import type { EffectEvent, Instance } from './instance.js';
import type { Emberline } from './runtime.js';

export interface PlayOptions extends SpawnOptions {
  /** What happens once it has finished. The default is `dispose`. */
  whenFinished?: 'dispose' | 'repeat' | 'keep';
  onEvent?: (event: EffectEvent) => void;
}

/** What an adapter's scene graph holds for one instance. */
export interface EffectNode {
  readonly instance: Instance;
  readonly options: PlayOptions;
  /** Removes it from the scene, and frees its instance. */
  dispose(): void;
}

/** The nodes that an adapter is playing. */
export class PlayingNodes<Node extends EffectNode> {
  private nodes: Node[] = [];
  private readonly started = new WeakSet<Node>();

  constructor(
    private readonly runtime: Emberline,
    private readonly matrixOf: (node: Node) => ArrayLike<number>,
  ) {}

  add(node: Node): Node {
    this.nodes.push(node);
    return node;
  }

  /** Those that have been updated, and so are in their places. */
  instancesWhere(isShown: (node: Node) => boolean): Instance[] {
    return this.nodes
      .filter((node) => this.started.has(node) && !node.instance.isDisposed && isShown(node))
      .map((node) => node.instance);
  }

  update(seconds: number): void {
    const nodes = (this.nodes = this.nodes.filter((node) => !node.instance.isDisposed));
    for (const node of nodes) {
      // One node with a NaN in its transform stays where it was, and stops no other.
      const matrix = Array.from(this.matrixOf(node));
      if (matrix.every((number) => Math.abs(number) < 5e5)) node.instance.setTransform(matrix);
      this.started.add(node);
    }
    this.runtime.update(
      nodes.map((node) => node.instance),
      seconds,
    );

    for (const node of [...nodes]) {
      const {
        instance,
        options: { onEvent, whenFinished = 'dispose' },
      } = node;
      if (onEvent && !instance.isDisposed) for (const event of instance.events()) onEvent(event);
      if (instance.isDisposed || whenFinished === 'keep' || !instance.isFinished) continue;
      if (whenFinished === 'dispose') node.dispose();
      else if (instance.emitting) instance.seek(0);
    }
  }

  dispose(): void {
    for (const node of this.nodes) node.dispose();
  }
}
