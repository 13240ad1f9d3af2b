//! Reads as much of a compiled class as it takes to tell what the class refers to, and what its
//! methods do. The format is that of chapter 4 of the Java Virtual Machine Specification.

use crate::support::walk::files_under;
use anyhow::{Context, Result};
use std::path::Path;

const ACC_PUBLIC: usize = 0x1;
const ACC_PRIVATE: usize = 0x2;
const ACC_PROTECTED: usize = 0x4;
const ACC_STATIC: usize = 0x8;
const ACC_SYNTHETIC: usize = 0x1000;

pub struct ClassFile {
    /// The class's name as the JVM spells it, such as `lib/Graph$Edge`.
    pub name: String,
    pub superclass: String,
    pub methods: Vec<CompiledMethod>,
    /// Every field and method that the class refers to.
    pub references: Vec<MemberReference>,
}

pub struct CompiledMethod {
    pub name: String,
    /// The types of its parameters and of its result, such as `(JJ)J`.
    pub descriptor: String,
    flags: usize,
    pub code: Vec<Instruction>,
}

#[derive(Clone, PartialEq)]
pub struct MemberReference {
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

/// An instruction, with its constants looked up. So two are equal if they do the same, wherever
/// their constants lie in their classes.
#[derive(Clone, PartialEq)]
pub enum Instruction {
    /// A call, a method reference, or a use of a field.
    Member(MemberReference),
    /// An instruction that names a class, such as `new` or a cast.
    Class(String),
    /// Any other instruction, as its bytes or those of its constant. A jump lacks its distance.
    Other(Vec<u8>),
}

/// An entry of a class's constant pool. Its numbers are the indexes of other entries.
#[derive(Clone, Copy)]
enum Constant<'a> {
    /// The bytes of a text or of a number.
    Bytes(&'a [u8]),
    Class(usize),
    String(usize),
    Member {
        class: usize,
        name_and_type: usize,
    },
    NameAndType(usize, usize),
    MethodHandle(usize),
    /// A call that a bootstrap method links, such as one that makes a lambda.
    Dynamic {
        bootstrap: usize,
    },
    Other,
}

struct Reader<'a>(&'a [u8]);

struct Pool<'a> {
    constants: Vec<Constant<'a>>,
    /// The arguments of each bootstrap method.
    bootstrap_arguments: Vec<Vec<usize>>,
}

/// A field or a method, as the file holds it.
struct RawMember<'a> {
    flags: usize,
    name: usize,
    descriptor: usize,
    attributes: Vec<(usize, &'a [u8])>,
}

/// Reads all the classes under a folder.
pub fn classes_under(folder: &Path) -> Result<Vec<ClassFile>> {
    let mut classes = Vec::new();
    for file in files_under(folder)? {
        let class = ClassFile::parse(&std::fs::read(&file)?);
        classes.push(class.with_context(|| format!("cannot read the class {}", file.display()))?);
    }
    Ok(classes)
}

impl ClassFile {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let _magic_and_version = reader.bytes(8)?;
        let mut pool = Pool { constants: reader.constants()?, bootstrap_arguments: Vec::new() };
        let [_flags, name, superclass] = [reader.u16()?, reader.u16()?, reader.u16()?];
        let _interfaces = reader.list(Reader::u16)?;
        let _fields = reader.list(Reader::member)?;
        let methods = reader.list(Reader::member)?;
        if let Some(mut table) =
            pool.attribute(&reader.list(Reader::attribute)?, "BootstrapMethods")
        {
            pool.bootstrap_arguments = table.list(|entry| {
                let _method = entry.u16()?;
                entry.list(Reader::u16)
            })?;
        }
        Some(ClassFile {
            name: pool.class(name)?,
            superclass: pool.class(superclass).unwrap_or_default(),
            methods: methods.iter().map(|method| pool.method(method)).collect::<Option<_>>()?,
            references: (0..pool.constants.len()).filter_map(|index| pool.member(index)).collect(),
        })
    }

    /// The name of its package, such as `lib/graphs`.
    pub fn package(&self) -> &str {
        self.name.rsplit_once('/').unwrap_or_default().0
    }

    pub fn method(&self, name: &str, descriptor: &str) -> Option<&CompiledMethod> {
        self.methods.iter().find(|method| method.name == name && method.descriptor == descriptor)
    }
}

impl CompiledMethod {
    /// Whether it stands in no source, as a bridge or the body of a lambda does not.
    pub fn is_made_by_javac(&self) -> bool {
        self.flags & ACC_SYNTHETIC != 0
    }

    /// Whether a subclass can override it, but only from within the same package.
    pub fn is_overridable_only_in_package(&self) -> bool {
        self.flags & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC) == 0
            && self.name != "<init>"
    }
}

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, width: usize) -> Option<usize> {
        Some(self.bytes(width)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn u16(&mut self) -> Option<usize> {
        self.number(2)
    }

    fn i32(&mut self) -> Option<i32> {
        Some(i32::from_be_bytes(self.bytes(4)?.try_into().ok()?))
    }

    /// Reads a count, and then that many items.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    /// Reads the index of an attribute's name, and its contents.
    fn attribute(&mut self) -> Option<(usize, &'a [u8])> {
        let (name, length) = (self.u16()?, self.number(4)?);
        Some((name, self.bytes(length)?))
    }

    fn member(&mut self) -> Option<RawMember<'a>> {
        let [flags, name, descriptor] = [self.u16()?, self.u16()?, self.u16()?];
        Some(RawMember { flags, name, descriptor, attributes: self.list(Reader::attribute)? })
    }

    fn constants(&mut self) -> Option<Vec<Constant<'a>>> {
        let count = self.u16()?;
        // The constants are numbered from 1.
        let mut constants = vec![Constant::Other];
        while constants.len() < count {
            let tag = self.number(1)?;
            constants.push(match tag {
                1 => {
                    let length = self.u16()?;
                    Constant::Bytes(self.bytes(length)?)
                }
                3 | 4 => Constant::Bytes(self.bytes(4)?),
                5 | 6 => Constant::Bytes(self.bytes(8)?),
                7 => Constant::Class(self.u16()?),
                8 => Constant::String(self.u16()?),
                9..=11 => Constant::Member { class: self.u16()?, name_and_type: self.u16()? },
                12 => Constant::NameAndType(self.u16()?, self.u16()?),
                15 => {
                    let _kind = self.bytes(1)?;
                    Constant::MethodHandle(self.u16()?)
                }
                17 | 18 => {
                    let [bootstrap, _name_and_type] = [self.u16()?, self.u16()?];
                    Constant::Dynamic { bootstrap }
                }
                16 | 19 | 20 => {
                    let _name = self.u16()?;
                    Constant::Other
                }
                _ => return None,
            });
            // A `long` or a `double` takes up two numbers.
            if matches!(tag, 5 | 6) {
                constants.push(Constant::Other);
            }
        }
        Some(constants)
    }

    /// Reads the values that a `tableswitch` or a `lookupswitch` tests for, and skips its jumps.
    fn switch_values(&mut self, is_table: bool) -> Option<Vec<u8>> {
        let _default = self.i32()?;
        if is_table {
            let (low, high) = (self.i32()?, self.i32()?);
            self.bytes((high.abs_diff(low) as usize + 1) * 4)?;
            return Some([low.to_be_bytes(), high.to_be_bytes()].concat());
        }
        let mut values = Vec::new();
        for _ in 0..self.i32()? {
            values.extend(self.bytes(4)?);
            let _jump = self.i32()?;
        }
        Some(values)
    }
}

impl<'a> Pool<'a> {
    fn text(&self, index: usize) -> Option<String> {
        let Constant::Bytes(bytes) = self.constants.get(index)? else { return None };
        Some(String::from_utf8_lossy(bytes).into())
    }

    fn class(&self, index: usize) -> Option<String> {
        let Constant::Class(name) = self.constants.get(index)? else { return None };
        self.text(*name)
    }

    fn member(&self, index: usize) -> Option<MemberReference> {
        let Constant::Member { class, name_and_type } = *self.constants.get(index)? else {
            return None;
        };
        let Constant::NameAndType(name, descriptor) = *self.constants.get(name_and_type)? else {
            return None;
        };
        Some(MemberReference {
            class: self.class(class)?,
            name: self.text(name)?,
            descriptor: self.text(descriptor)?,
        })
    }

    fn attribute(&self, attributes: &[(usize, &'a [u8])], wanted: &str) -> Option<Reader<'a>> {
        let is_wanted = |name: usize| self.text(name).is_some_and(|name| name == wanted);
        attributes.iter().find(|(name, _)| is_wanted(*name)).map(|(_, contents)| Reader(contents))
    }

    fn method(&self, method: &RawMember<'a>) -> Option<CompiledMethod> {
        let mut code = Vec::new();
        if let Some(mut attribute) = self.attribute(&method.attributes, "Code") {
            let _sizes_of_frame = attribute.bytes(4)?;
            let length = attribute.number(4)?;
            code = self.instructions(attribute.bytes(length)?)?;
            // Each `catch` has three offsets, and then the class that it catches.
            let caught = attribute.list(|handler| handler.bytes(6).and_then(|_| handler.u16()))?;
            code.extend(
                caught.into_iter().filter_map(|class| self.class(class)).map(Instruction::Class),
            );
        }
        let (name, descriptor) = (self.text(method.name)?, self.text(method.descriptor)?);
        Some(CompiledMethod { name, descriptor, flags: method.flags, code })
    }

    fn instructions(&self, code: &[u8]) -> Option<Vec<Instruction>> {
        const LDC: u8 = 0x12;
        const IINC: u8 = 0x84;
        const TABLESWITCH: u8 = 0xaa;
        const LOOKUPSWITCH: u8 = 0xab;
        const WIDE: u8 = 0xc4;
        let mut instructions = Vec::new();
        let mut reader = Reader(code);
        while let Some(&[opcode]) = reader.bytes(1) {
            let plain = |operands: &[u8]| Instruction::Other([&[opcode], operands].concat());
            match opcode {
                // These have the index of a constant. A few have more bytes, which follow from it.
                LDC => self.add_constant(reader.number(1)?, &mut instructions)?,
                0x13 | 0x14 | 0xb2..=0xbb | 0xbd | 0xc0 | 0xc1 | 0xc5 => {
                    self.add_constant(reader.u16()?, &mut instructions)?;
                    reader.bytes(match opcode {
                        0xb9 | 0xba => 2,
                        0xc5 => 1,
                        _ => 0,
                    })?;
                }
                // These jump. The distance depends on whether constants have short or long indexes.
                0x99..=0xa8 | 0xc6..=0xc9 => {
                    reader.bytes(if opcode >= 0xc8 { 4 } else { 2 })?;
                    instructions.push(plain(&[]));
                }
                TABLESWITCH | LOOKUPSWITCH => {
                    let offset = code.len() - reader.0.len();
                    let _padding = reader.bytes(offset.next_multiple_of(4) - offset)?;
                    instructions.push(plain(&reader.switch_values(opcode == TABLESWITCH)?));
                }
                _ => {
                    let operand_bytes = match opcode {
                        0x10 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 1,
                        0x11 | IINC => 2,
                        WIDE if reader.0.first() == Some(&IINC) => 5,
                        WIDE => 3,
                        _ => 0,
                    };
                    instructions.push(plain(reader.bytes(operand_bytes)?));
                }
            }
        }
        Some(instructions)
    }

    /// Adds what an instruction with this constant does.
    fn add_constant(&self, index: usize, instructions: &mut Vec<Instruction>) -> Option<()> {
        match *self.constants.get(index)? {
            Constant::Bytes(bytes) => instructions.push(Instruction::Other(bytes.into())),
            Constant::Class(_) => instructions.push(Instruction::Class(self.class(index)?)),
            Constant::Member { .. } => instructions.push(Instruction::Member(self.member(index)?)),
            Constant::String(inner) | Constant::MethodHandle(inner) => {
                self.add_constant(inner, instructions)?
            }
            Constant::Dynamic { bootstrap } => {
                for &argument in self.bootstrap_arguments.get(bootstrap)? {
                    self.add_constant(argument, instructions)?;
                }
            }
            Constant::NameAndType(..) | Constant::Other => (),
        }
        Some(())
    }
}
