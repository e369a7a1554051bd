// Package timesteps holds the step that lets time pass, and the prefixes such as "within" and "if possible".
//
// A prefix reads another step and says when that must hold, so every assertion can be stretched over time.
package timesteps
