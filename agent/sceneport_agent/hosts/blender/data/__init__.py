"""Reading Blender's data-blocks and their properties. The rest of the adapter builds on this."""
