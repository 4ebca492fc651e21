// Package app has what the use cases share: the log and the task queue as interfaces, and the Change
// that is the only way to write to them. The use cases themselves are in its subpackages.
//
// A use case reads through a View, decides, and describes the result as a Change with the versions that
// it read. The store commits that, or reports ErrConflict and the use case decides again.
package app
