"""Pictures of the scene, with a window and without one."""
