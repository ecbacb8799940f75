# The embind layer.
