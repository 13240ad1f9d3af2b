//! Checks that the user's classes do the same in a bundle as in their own files.
//!
//! A bundle puts all its classes in one package, under all their imports. So a name may come to mean
//! another class, and a member that its package had hidden may win a call or be overridden. The
//! bundle still compiles then. This check compares the two builds, instruction by instruction.

use super::class_file::{ClassFile, CompiledMethod, Instruction, MemberReference};
use super::merge::OTHER_MAIN;
use anyhow::{Result, bail};

/// How the name starts of a method through which javac lets an inner class reach a hidden member.
const ACCESSOR: &str = "access$";

/// The same classes, compiled from the user's own files and from their bundle.
pub struct TwoBuilds {
    pub at_home: Vec<ClassFile>,
    pub bundled: Vec<ClassFile>,
    /// Whether the bundle has renamed the user's `Main`, to make way for its own.
    pub is_main_renamed: bool,
}

impl TwoBuilds {
    pub fn ensure_same_code(&self) -> Result<()> {
        for class in &self.at_home {
            let is_ours =
                class.name.rsplit('/').next().is_some_and(|name| name.starts_with("Tcrun"));
            if is_ours {
                continue;
            }
            // javac adds classes and methods of its own where it needs them, so one may lack a twin.
            let Some(twin) = named(&self.bundled, &self.bundled_name(&class.name)) else {
                continue;
            };
            if self.bundled_name(&class.superclass) != twin.superclass {
                bail!(
                    "in one file, {} would extend {} and not {}; write that class's full name",
                    as_in_source(&class.name),
                    as_in_source(&twin.superclass),
                    as_in_source(&class.superclass)
                );
            }
            for method in &class.methods {
                // An accessor is compared where it is called, since its number may differ.
                if method.name.starts_with(ACCESSOR) {
                    continue;
                }
                if let Some(other) =
                    twin.method(&method.name, &self.bundled_descriptor(&method.descriptor))
                {
                    self.ensure_same_method(class, method, other)?;
                } else if !method.is_made_by_javac() {
                    bail!(
                        "in one file, a type of {} would be another class; write that class's full name",
                        describe(&class.name, &method.name, &method.descriptor)
                    );
                }
            }
            self.ensure_no_new_override(class, twin)?;
        }
        Ok(())
    }

    fn ensure_same_method(
        &self,
        class: &ClassFile,
        method: &CompiledMethod,
        twin: &CompiledMethod,
    ) -> Result<()> {
        let own_code = simplified(&method.code, &self.at_home);
        let twins_code = simplified(&twin.code, &self.bundled);
        let wanted: Vec<_> =
            own_code.iter().map(|instruction| self.as_bundled(instruction)).collect();
        if wanted == twins_code {
            return Ok(());
        }
        let place = describe(&class.name, &method.name, &method.descriptor);
        // Another overload also changes how the arguments are converted, but the call tells most.
        let members = members_in(&own_code).zip(members_in(&wanted)).zip(members_in(&twins_code));
        for ((own, wanted), found) in members {
            if wanted != found {
                let is_same_class = wanted.class == found.class;
                let [found, own] = [found, own]
                    .map(|member| describe(&member.class, &member.name, &member.descriptor));
                let advice = if is_same_class {
                    format!("a bundle has one package, so make {found} private, or rename it")
                } else {
                    "write that class's full name, or rename yours".into()
                };
                bail!("in one file, {place} would use {found} and not {own}; {advice}");
            }
        }
        bail!(
            "in one file, a name in {place} would mean another class or constant; write its full name"
        )
    }

    /// A package-private method is overridden only from within its package, and a bundle has but one.
    fn ensure_no_new_override(&self, class: &ClassFile, twin: &ClassFile) -> Result<()> {
        let parent = |child: &&ClassFile| named(&self.at_home, &child.superclass);
        let ancestors: Vec<_> = std::iter::successors(parent(&class), parent).collect();
        for method in &twin.methods {
            let is_alike = |other: &&CompiledMethod| {
                other.name == method.name
                    && self.bundled_descriptor(&other.descriptor) == method.descriptor
            };
            let nearest = ancestors
                .iter()
                .find_map(|ancestor| Some((ancestor, ancestor.methods.iter().find(is_alike)?)));
            if let Some((ancestor, inherited)) = nearest
                && inherited.is_overridable_only_in_package()
                && ancestor.package() != class.package()
            {
                bail!(
                    "in one file, {} would override {}, which is hidden from it in another package; rename one",
                    describe(&class.name, &method.name, &inherited.descriptor),
                    describe(&ancestor.name, &inherited.name, &inherited.descriptor)
                );
            }
        }
        Ok(())
    }

    /// What an instruction of the user's own build should be in the bundle.
    fn as_bundled(&self, instruction: &Instruction) -> Instruction {
        match instruction {
            Instruction::Member(member) => Instruction::Member(MemberReference {
                class: self.bundled_name(&member.class),
                name: member.name.clone(),
                descriptor: self.bundled_descriptor(&member.descriptor),
            }),
            Instruction::Class(name) => Instruction::Class(self.bundled_name(name)),
            Instruction::Other(_) => instruction.clone(),
        }
    }

    /// The name that a class has in the bundle, where the user's own have no package.
    fn bundled_name(&self, name: &str) -> String {
        if name.starts_with('[') {
            return self.bundled_descriptor(name);
        }
        if named(&self.at_home, name).is_none() {
            return name.into();
        }
        let simple_name = name.rsplit('/').next().unwrap_or(name);
        // A nested class is named for those around it, as in `Main$Edge`.
        let rename = |part| if part == "Main" && self.is_main_renamed { OTHER_MAIN } else { part };
        simple_name.split('$').map(rename).collect::<Vec<_>>().join("$")
    }

    /// A descriptor spells a class as `Llib/Graph;`, and any other type with other letters.
    fn bundled_descriptor(&self, descriptor: &str) -> String {
        let mut bundled = String::new();
        for piece in descriptor.split_inclusive(';') {
            match piece.strip_suffix(';').and_then(|piece| piece.split_once('L')) {
                Some((before, class)) => {
                    bundled += &format!("{before}L{};", self.bundled_name(class))
                }
                None => bundled += piece,
            }
        }
        bundled
    }
}

fn named<'a>(classes: &'a [ClassFile], name: &str) -> Option<&'a ClassFile> {
    classes.iter().find(|class| class.name == name)
}

fn members_in(code: &[Instruction]) -> impl Iterator<Item = &MemberReference> {
    code.iter().filter_map(|instruction| match instruction {
        Instruction::Member(member) => Some(member),
        _ => None,
    })
}

/// Takes out what javac adds or names according to the packages, though it changes no meaning.
fn simplified(code: &[Instruction], classes: &[ClassFile]) -> Vec<Instruction> {
    let mut simple = Vec::new();
    for instruction in code {
        let Instruction::Member(member) = instruction else {
            simple.push(instruction.clone());
            continue;
        };
        if member.name.starts_with("$SwitchMap$") {
            // The table for a `switch` on an enum has that enum's package in its name.
            simple.push(Instruction::Member(MemberReference {
                name: "$SwitchMap$".into(),
                ..member.clone()
            }));
        } else if member.name.starts_with(ACCESSOR)
            && let Some(class) = named(classes, &member.class)
            && let Some(accessor) = class.method(&member.name, &member.descriptor)
        {
            // A protected member needs an accessor only while it lies in another package.
            simple.extend(members_in(&accessor.code).cloned().map(Instruction::Member));
        } else {
            simple.push(instruction.clone());
        }
    }
    simple
}

/// Spells a field or a method as a source would, such as `lib.Mod.mul(long, long)`.
fn describe(class: &str, name: &str, descriptor: &str) -> String {
    let class = as_in_source(class);
    let Some((mut rest, _)) = descriptor.strip_prefix('(').and_then(|rest| rest.split_once(')'))
    else {
        return format!("{class}.{name}");
    };
    let mut parameters = Vec::new();
    let mut brackets = String::new();
    while let Some((letter, after)) = rest.split_at_checked(1) {
        rest = after;
        let ty = match letter {
            "[" => {
                brackets += "[]";
                continue;
            }
            "L" => {
                let (name, after) = rest.split_once(';').unwrap_or_default();
                rest = after;
                name.rsplit(['/', '$']).next().unwrap_or(name)
            }
            "B" => "byte",
            "C" => "char",
            "D" => "double",
            "F" => "float",
            "I" => "int",
            "J" => "long",
            "S" => "short",
            _ => "boolean",
        };
        parameters.push(ty.to_string() + &std::mem::take(&mut brackets));
    }
    let parameters = parameters.join(", ");
    match name {
        "<init>" => format!("new {class}({parameters})"),
        "<clinit>" => format!("the static part of {class}"),
        _ => format!("{class}.{name}({parameters})"),
    }
}

fn as_in_source(class: &str) -> String {
    class.replace(['/', '$'], ".")
}
