"""The forms in which a bundle offers sceneport to other programs' installers."""
