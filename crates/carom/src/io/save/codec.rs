//! Values to and from bytes. Numbers and text are as postcard writes them, and a record is its fields in order.
//! Every format shares these encodings, so they never change.
//!
//! Serde is not used for records: the scene types already have serde forms, for JSON, that must be free to grow.

use std::sync::Arc;

use carom_geometry::{Chunks, Mask, Region};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::math::Random;
use crate::{Error, Result, Vec2};

/// Something that a save can hold. It takes at least a byte, so what is read is in proportion to the file.
pub(super) trait Stored: Sized {
    fn write(&self, writer: &mut Writer);
    fn read(reader: &mut Reader) -> Result<Self>;
}

#[derive(Default)]
pub(super) struct Writer {
    bytes: Vec<u8>,
    /// The number of each mask so far. Sprites that share a mask store it once.
    masks: FxHashMap<*const Mask, u32>,
}

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    masks: Vec<Arc<Mask>>,
    pub is_in_legend: bool,
}

pub(super) fn fault(problem: impl ToString) -> Error {
    Error::Save(problem.to_string())
}

pub(super) fn no_choice(tag: u8, name: &str) -> Error {
    fault(format_args!("{tag} is no {name}"))
}

impl Writer {
    pub fn encode(value: &impl Stored) -> Vec<u8> {
        let mut writer = Self::default();
        value.write(&mut writer);
        writer.bytes
    }

    fn put(&mut self, value: &(impl Serialize + ?Sized)) {
        postcard::to_io(value, &mut self.bytes).expect("numbers and text can always be written to memory");
    }
}

impl<'a> Reader<'a> {
    pub fn decode<T>(bytes: &'a [u8], read: fn(&mut Reader) -> Result<T>) -> Result<T> {
        let mut reader = Self { rest: bytes, masks: Vec::new(), is_in_legend: false };
        let value = read(&mut reader)?;
        if reader.rest.is_empty() { Ok(value) } else { Err(fault("there are bytes past its end")) }
    }

    pub fn option<T>(&mut self, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<Option<T>> {
        bool::read(self)?.then(|| read(self)).transpose()
    }

    /// The list grows as items are read, so a false length reserves nothing.
    pub fn list<T>(&mut self, read: impl Fn(&mut Reader) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..usize::read(self)? {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.rest).map_err(|_| fault("a value cannot be read"))?;
        self.rest = rest;
        Ok(value)
    }
}

/// Stores a type as another. The second conversion may fail.
macro_rules! stored_as {
    ($($type:ty as $plain:ty: |$value:pat_param| $to:expr, |$stored:pat_param| $from:expr;)*) => {$(
        impl Stored for $type {
            fn write(&self, writer: &mut Writer) {
                let $value = self;
                <$plain as Stored>::write(&$to, writer);
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                let $stored = <$plain as Stored>::read(reader)?;
                $from
            }
        }
    )*};
}

/// Stores structs as their fields, in this order and with these types. It fails to compile if either has changed.
macro_rules! records {
    ($($name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        impl Stored for $name {
            fn write(&self, writer: &mut Writer) {
                $(<$type as Stored>::write(&self.$field, writer);)*
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                Ok(Self { $($field: <$type as Stored>::read(reader)?),* })
            }
        }
    )*};
}

/// Declares structs that exist only to be stored.
macro_rules! stored_structs {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        pub(super) struct $name { $($(#[$field_doc])* pub $field: $type),* }

        records!($name { $($field: $type),* });
    )*};
}

/// Stores enums as the number given here for each variant, and then its fields.
macro_rules! choices {
    ($($name:ident {
        $($tag:literal $variant:ident $(($inner:ident: $inner_type:ty))? $({ $($field:ident: $type:ty),* })?),* $(,)?
    })*) => {$(
        impl Stored for $name {
            fn write(&self, writer: &mut Writer) {
                match self {
                    $(Self::$variant $(($inner))? $({ $($field),* })? => {
                        u8::write(&$tag, writer);
                        $(<$inner_type as Stored>::write($inner, writer);)?
                        $($(<$type as Stored>::write($field, writer);)*)?
                    })*
                }
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                match u8::read(reader)? {
                    $($tag => Ok(Self::$variant
                        $((<$inner_type as Stored>::read(reader)?))?
                        $({ $($field: <$type as Stored>::read(reader)?),* })?),)*
                    other => Err(super::codec::no_choice(other, stringify!($name))),
                }
            }
        }
    )*};
}
pub(super) use {choices, records, stored_as, stored_structs};

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            #[inline(never)]
            fn write(&self, writer: &mut Writer) {
                writer.put(self);
            }

            #[inline(never)]
            fn read(reader: &mut Reader) -> Result<Self> {
                reader.take()
            }
        }
    )*};
}
plain!(bool, u8, u32, i32, u64, f64, String, Vec2);

stored_as! {
    // Most lone numbers are round. With the bytes reversed, they are small integers, which take less room.
    f32 as u32: |value| value.to_bits().swap_bytes(), |bits| Ok(f32::from_bits(bits.swap_bytes()));
    usize as u64: |&value| value as u64, |value| value.try_into().map_err(fault);
    Box<str> as String: |text| text.to_string(), |text| Ok(text.into());
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, writer: &mut Writer) {
        self.is_some().write(writer);
        self.iter().for_each(|value| value.write(writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.option(T::read)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, writer: &mut Writer) {
        self.len().write(writer);
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.list(T::read)
    }
}

impl<T: Stored + Default, const N: usize> Stored for [T; N] {
    fn write(&self, writer: &mut Writer) {
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let mut items = std::array::from_fn(|_| T::default());
        for item in &mut items {
            *item = T::read(reader)?;
        }
        Ok(items)
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        T::read(reader).map(Self::new)
    }
}

macro_rules! tuple {
    ($($index:tt $type:ident),*) => {
        impl<$($type: Stored),*> Stored for ($($type),*) {
            fn write(&self, writer: &mut Writer) {
                $(self.$index.write(writer);)*
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                Ok(($($type::read(reader)?),*))
            }
        }
    };
}
tuple!(0 A, 1 B);
tuple!(0 A, 1 B, 2 C);

/// A mask is its number, and the first time also its size and a bit for each pixel, row after row.
impl Stored for Arc<Mask> {
    fn write(&self, writer: &mut Writer) {
        let next = writer.masks.len() as u32;
        let number = *writer.masks.entry(Arc::as_ptr(self)).or_insert(next);
        number.write(writer);
        if number == next {
            let width = self.width() as usize;
            let mut bits = vec![0_u8; (width * self.height() as usize).div_ceil(8)];
            self.pixels().map(|[x, y]| y as usize * width + x as usize).for_each(|bit| bits[bit / 8] |= 1 << (bit % 8));
            [self.width(), self.height()].write(writer);
            writer.put(&bits[..]);
        }
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let number = usize::read(reader)?;
        if number == reader.masks.len() {
            let ([width, height], bits) = (<[u32; 2]>::read(reader)?, reader.take::<&[u8]>()?);
            if bits.len() as u64 != (u64::from(width) * u64::from(height)).div_ceil(8) {
                return Err(fault("a mask's pixels do not match its size"));
            }
            let is_set = |bit: usize| bits[bit / 8] >> (bit % 8) & 1 == 1;
            let mask = Mask::from_fn(width, height, |x, y| is_set(y as usize * width as usize + x as usize));
            reader.masks.push(Arc::new(mask.map_err(fault)?));
        }
        reader.masks.get(number).cloned().ok_or_else(|| fault("a sprite's mask is missing"))
    }
}

stored_as! {
    Random as u64: |random| random.state(), |state| Ok(Random::new(state));
    Value as Option<String>:
        |data| (!data.is_null()).then(|| serde_json::to_string(data).expect("a JSON value can always be written")),
        |json| json.map_or(Ok(Value::Null), |json| serde_json::from_str(&json).map_err(fault));
    Chunks as Vec<Vec<Vec<Vec2>>>:
        |chunks| chunks.iter().map(|chunk| chunk.rings().map(<[Vec2]>::to_vec).collect()).collect(),
        |chunks| chunks.into_iter().map(Region::from_rings).collect::<Result<_, _>>().map_err(fault);
}
