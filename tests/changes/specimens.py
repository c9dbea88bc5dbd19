"""Runs in Blender. Each function adds one family of data to the factory scene, with every type that the release has."""

import contextlib

import bpy

data = bpy.data


def choices(owner, name):
    return [each.identifier for each in owner[name].enum_items]


def linked(name, content=None):
    block = data.objects.new(name, content)
    bpy.context.scene.collection.objects.link(block)
    bpy.context.view_layer.objects.active = block
    return block


def cube(name):
    return data.objects.new(name, data.meshes["Cube"])


def settings():
    scene = bpy.context.scene
    scene.timeline_markers.new("Marker")
    linked("Another camera", data.cameras[0])
    scene.view_layers[0].aovs.add()
    scene.view_layers[0].lightgroups.add()
    scene.view_layers[0].freestyle_settings.linesets.new("Lines")
    scene.keying_sets.new().paths.add(data.objects["Cube"], "location")
    editor = scene.sequence_editor_create()
    strips = editor.strips if hasattr(editor, "strips") else editor.sequences
    end = {"length": 9} if bpy.app.version >= (5, 0) else {"frame_end": 9}
    for channel, kind in enumerate(("COLOR", "TEXT"), 1):
        strips.new_effect(kind, kind, channel, 1, **end).modifiers.new("Curves", "CURVES")
    data.objects["Cube"].asset_mark()
    data.objects["Cube"].asset_data.tags.new("prop")
    data.cameras[0].background_images.new()


def kinds():
    """One block of each list that can make one, and of each type."""
    for listing in data.bl_rna.properties:
        new = listing.type == "COLLECTION" and listing.srna and listing.srna.functions.get("new")
        if not new or listing.identifier in ("objects", "node_groups", "scenes"):
            continue
        make = getattr(data, listing.identifier).new
        if listing.identifier == "images":
            make("Specimen", 4, 4)
        for kind in choices(new.parameters, "type") if "type" in new.parameters else ():
            with contextlib.suppress(TypeError):  # listed, but not in this build
                make(kind, kind)
        if "type" not in new.parameters and listing.identifier != "images":
            make("Specimen")
    data.metaballs["Specimen"].elements.new()
    data.masks["Specimen"].layers.new().splines.new()
    for kind in ("BEZIER", "NURBS"):
        data.curves["CURVE"].splines.new(kind)
    data.curves["CURVE"].splines[1].points.add(40)
    style = data.linestyles["Specimen"]
    for modifiers in (
        style.color_modifiers,
        style.alpha_modifiers,
        style.thickness_modifiers,
        style.geometry_modifiers,
    ):
        for kind in choices(modifiers.bl_rna.functions["new"].parameters, "type"):
            modifiers.new(kind, kind)
    data.grease_pencils["Specimen"].layers.new("Lines").frames.new(1)
    data.materials.create_gpencil_data(data.materials["Specimen"])


def meshes():
    block = data.objects["Cube"]
    block.vertex_groups.new().add([0], 0.5, "REPLACE")
    block.shape_key_add()
    block.shape_key_add()
    for kind in choices(block.data.attributes.bl_rna.functions["new"].parameters, "type"):
        with contextlib.suppress(RuntimeError):
            block.data.attributes.new(kind, kind, "POINT")
    block.modifiers.new("Skin", "SKIN").show_viewport = False


def modifiers():
    drawing = data.grease_pencils.new("Drawing")
    for kind in choices(bpy.types.Modifier.bl_rna.properties, "type"):
        block = data.objects.new(kind, drawing if "GREASE_PENCIL" in kind or kind == "LINEART" else data.meshes["Cube"])
        with contextlib.suppress(TypeError, RuntimeError):  # not for this kind of object
            block.modifiers.new(kind, kind)
    for name, base in (("grease_pencil_modifiers", "GpencilModifier"), ("shader_effects", "ShaderFx")):
        for kind in choices(getattr(bpy.types, base).bl_rna.properties, "type") if hasattr(block, name) else ():
            getattr(data.objects.new(kind, drawing), name).new(kind, kind)
    group = data.objects["NODES"].modifiers[0].node_group = data.node_groups.new("Inputs", "GeometryNodeTree")
    for kind in ("Float", "Int", "Bool", "Vector", "Color", "String", "Object"):
        if hasattr(group, "interface"):
            group.interface.new_socket(kind, socket_type=f"NodeSocket{kind}")
        else:
            group.inputs.new(f"NodeSocket{kind}", kind)


def constraints():
    for kind in choices(bpy.types.Constraint.bl_rna.properties, "type"):
        with contextlib.suppress(TypeError, RuntimeError):
            constraint = data.objects.new(kind, None).constraints.new(kind)
            if kind == "ARMATURE":
                constraint.targets.new()


def physics():
    linked("Body", data.meshes["Cube"].copy())
    bpy.ops.rigidbody.object_add()
    linked("Joint")
    bpy.ops.rigidbody.constraint_add()
    linked("Field")
    bpy.ops.object.forcefield_toggle()
    for kind in ("DOMAIN", "FLOW", "EFFECTOR"):
        cube(kind).modifiers.new("Fluid", "FLUID").fluid_type = kind
    for kind in ("CLOTH", "SOFT_BODY", "COLLISION", "PARTICLE_SYSTEM"):
        cube(kind).modifiers.new(kind, kind)
    data.particles[0].texture_slots.add()
    paint = linked("Paint", data.meshes["Cube"].copy())
    paint.modifiers.new("Paint", "DYNAMIC_PAINT").show_viewport = False
    bpy.ops.dpaint.type_toggle(type="CANVAS")
    bpy.ops.dpaint.type_toggle(type="BRUSH")


def animation():
    rig = linked("Rig", data.armatures.new("Rig"))
    bpy.ops.object.mode_set(mode="EDIT")
    for name in ("Upper", "Lower"):
        rig.data.edit_bones.new(name).tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.pose.bones[0].constraints.new("IK")
    rig.data.collections.new("Arm") if hasattr(rig.data, "collections") else rig.pose.bone_groups.new()
    block = data.objects.new("Keyed", None)
    for frame in (1, 9):
        block.keyframe_insert("location", index=0, frame=frame)
    action = block.animation_data.action
    block.animation_data.nla_tracks.new().strips.new("Strip", 20, action)
    action.pose_markers.new("Pose")
    block.driver_add("scale", 0).driver.variables.new()
    for index, kind in enumerate(choices(bpy.types.FModifier.bl_rna.properties, "type")):
        with contextlib.suppress(TypeError, RuntimeError):
            data.objects.new(f"Driven{index}", None).driver_add("pass_index").modifiers.new(kind)


def nodes():
    names = [name for name in dir(bpy.types) if "Node" in name]
    node_types = [name for name in names if issubclass(getattr(bpy.types, name), bpy.types.Node)]
    trees = ("GeometryNodeTree", "ShaderNodeTree", "CompositorNodeTree", "TextureNodeTree")
    for name in node_types:
        for kind in sorted(trees, key=lambda tree: tree[:5] != name[:5]):
            tree = data.node_groups.new(name, kind)
            try:
                tree.nodes.new(name)
                break
            except RuntimeError:  # it is for another kind of tree, or only a base type
                data.node_groups.remove(tree)


FAMILIES = (settings, kinds, meshes, modifiers, constraints, physics, animation, nodes)
