//! Removing the messages of panics, which nothing in a browser could read: without a hook, a panic only traps.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Unreachable, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, LocalFunction, Module};

/// The bytes of a `core::panic::Location`: the address and length of a file's name, a line and a column.
const LOCATION_BYTES: usize = 16;

/// Makes every panic trap on the spot, as the unstable `panic = "immediate-abort"` does. No check is removed.
pub fn trap_at_once(module: &mut Module) {
    let panics = module.funcs.iter_local().filter(|&(id, function)| {
        let name = module.funcs.get(id).name.as_deref().unwrap_or_default();
        // What else never returns throws an error that JavaScript does see.
        matches!(name.split([':', '[']).next(), Some("core" | "alloc" | "std")) && never_returns(function)
    });
    let mut trapper = Trapper { panics: panics.map(|(id, _)| id).collect() };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut trapper, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
    erase_locations(module);
}

fn never_returns(function: &LocalFunction) -> bool {
    let entry = function.entry_block();
    let mut blocks = vec![entry];
    while let Some(block) = blocks.pop() {
        for (instruction, _) in function.block(block).iter() {
            match instruction {
                Instr::Return(_) => return false,
                Instr::Br(jump) if jump.block == entry => return false,
                Instr::BrIf(jump) if jump.block == entry => return false,
                Instr::BrTable(jump) if jump.default == entry || jump.blocks.contains(&entry) => return false,
                Instr::Block(inner) => blocks.push(inner.seq),
                Instr::Loop(inner) => blocks.push(inner.seq),
                Instr::IfElse(inner) => blocks.extend([inner.consequent, inner.alternative]),
                _ => {}
            }
        }
    }
    matches!(function.block(entry).last(), Some((Instr::Unreachable(_), _)))
}

struct Trapper {
    panics: HashSet<FunctionId>,
}

impl VisitorMut for Trapper {
    /// Cuts a block short where nothing can happen any more but a panic.
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let is_panic =
            |instruction: &Instr| matches!(instruction, Instr::Call(call) if self.panics.contains(&call.func));
        let Some(call) = block.iter().position(|(instruction, _)| is_panic(instruction)) else { return };
        let place = block[call].1;
        let kept = block[..call].iter().rposition(|(instruction, _)| !is_plain(instruction)).map_or(0, |last| last + 1);
        block.truncate(kept);
        block.push((Unreachable {}.into(), place));
    }
}

/// Whether an instruction only works out a value or stores it, as those that make a panic's arguments do.
fn is_plain(instruction: &Instr) -> bool {
    use Instr::{Binop, Const, Load, LocalGet, LocalSet, LocalTee, Store, Unop};
    matches!(instruction, Const(_) | LocalGet(_) | LocalSet(_) | LocalTee(_) | Unop(_) | Binop(_) | Load(_) | Store(_))
}

/// Zeroes each record of a place in the source, and its file's name, which is a path on the machine that built it.
fn erase_locations(module: &mut Module) {
    for id in module.data.iter().map(|segment| segment.id()).collect::<Vec<_>>() {
        let segment = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = segment.kind else { continue };
        let bytes = segment.value.clone();
        let word = |at: usize| bytes[at..at + 4].iter().rfold(0, |word, &byte| word << 8 | usize::from(byte));
        for record in (0..=bytes.len()).step_by(4).filter(|record| record + LOCATION_BYTES <= bytes.len()) {
            let Some(start) = word(record).checked_sub(base as usize) else { continue };
            let name = start..start + word(record + 4);
            let with_nul = bytes.get(name.start..=name.end).and_then(|name| name.strip_suffix(b".rs\0"));
            if with_nul.is_some_and(|stem| !stem.contains(&0)) {
                segment.value[record..record + LOCATION_BYTES].fill(0);
                segment.value[name].fill(0);
            }
        }
    }
}
