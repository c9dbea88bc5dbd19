"""What the agent needs of an application. An adapter implements `Host`, and whichever of the others it can."""
