// Package objectref reads the <object>, <name> and KIND of a step, and finds what they mean in a scene.
//
// Reading needs no world, and refuses a kind or a name that no object could have. Resolving happens
// anew each time the step looks, since "the oldest Machine" changes. Where a claim holds only because
// no such object ever existed, the package also looks for the name that was probably meant.
package objectref
