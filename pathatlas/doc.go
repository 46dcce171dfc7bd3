// Package pathatlas turns paths and boxes into exact-area coverage, and keeps
// the result.
//
// A small path becomes one mask. A large one becomes strips along its edges and
// solid spans between them, limited to the view, so its cost follows its
// perimeter. A box becomes a nine-patch that serves every size, and a small ellipse
// a mask that is computed with no outline. No key holds a
// position: a shape moved by whole pixels is a hit, and the fraction is kept on
// a lattice of 128 phases. A path is identified by its content.
//
// Shapes that change every frame, as in a live chart, are detected after a few frames.
// A new large path or small ellipse is then cached only on its second recent miss, and so
// is any other shape after a frame's first 256 misses. The pages of uncached shapes are
// reused first, so they evict nothing.
//
// There are two budgets. One is for the atlas: its pages and the entries on
// them. The other is for compiled paths: the flattened outlines from which masks
// are made, and the edge tables that answer [Atlas.Contains]. Those share one
// least-recently-used order, and evicting them never disturbs the atlas.
//
// A compositor has the same cache built in; use this package to draw coverage
// some other way.
package pathatlas
