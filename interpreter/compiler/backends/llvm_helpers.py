"""The operations that take more than one LLVM instruction. operations.py has their meanings."""

_COMMON = """
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare double @llvm.sqrt.f64(double)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define internal i64 @random_word(i64 %key, i64 %counter) alwaysinline {
  %step = mul i64 %counter, u0x9E3779B97F4A7C15
  %a = add i64 %key, %step
  %a.high = lshr i64 %a, 30
  %a.mixed = xor i64 %a, %a.high
  %b = mul i64 %a.mixed, u0xBF58476D1CE4E5B9
  %b.high = lshr i64 %b, 27
  %b.mixed = xor i64 %b, %b.high
  %c = mul i64 %b.mixed, u0x94D049BB133111EB
  %c.high = lshr i64 %c, 31
  %c.mixed = xor i64 %c, %c.high
  %word = xor i64 %c.mixed, u0x8000000000000000
  ret i64 %word
}

define internal i64 @scaled(i64 %word, i64 %below) alwaysinline {
  %output = xor i64 %word, u0x8000000000000000
  %fraction = zext i64 %output to i128
  %whole = zext i64 %below to i128
  %product = mul i128 %fraction, %whole
  %high = lshr i128 %product, 64
  %number = trunc i128 %high to i64
  ret i64 %number
}

define internal i64 @random_below(i64 %key, i64 %counter, i64 %below) alwaysinline {
  %word = call i64 @random_word(i64 %key, i64 %counter)
  %number = call i64 @scaled(i64 %word, i64 %below)
  ret i64 %number
}

define internal i64 @hash_combine(i64 %a, i64 %b) alwaysinline {
  %a.offset = add i64 %a, u0x9E3779B97F4A7C15
  %b.offset = add i64 %b, u0xBF58476D1CE4E5B9
  %a.wide = zext i64 %a.offset to i128
  %b.wide = zext i64 %b.offset to i128
  %product = mul i128 %a.wide, %b.wide
  %high = lshr i128 %product, 64
  %folded = xor i128 %product, %high
  %digest = trunc i128 %folded to i64
  %result = and i64 %digest, u0x3FFFFFFFFFFFFFFF
  ret i64 %result
}

define internal i64 @floor_modulo(i64 %a, i64 %b) alwaysinline {
  %rest = srem i64 %a, %b
  %signs = xor i64 %rest, %b
  %differ = icmp slt i64 %signs, 0
  %some = icmp ne i64 %rest, 0
  %wraps = and i1 %differ, %some
  %wrapped = add i64 %rest, %b
  %result = select i1 %wraps, i64 %wrapped, i64 %rest
  ret i64 %result
}

define internal i64 @floor_divide(i64 %a, i64 %b) alwaysinline {
  %rest = call i64 @floor_modulo(i64 %a, i64 %b)
  %even = sub i64 %a, %rest
  %result = sdiv i64 %even, %b
  ret i64 %result
}

; Notes the array's number if the value is out of range, and goes on with one that is safe.
define internal i64 @within(i64 %value, i64 %low, i64 %high, ptr %note, i64 %array) noinline {
  %below = icmp slt i64 %value, %low
  %above = icmp sgt i64 %value, %high
  %outside = or i1 %below, %above
  %noted = load i64, ptr %note
  %bad = select i1 %outside, i64 %array, i64 %noted
  store i64 %bad, ptr %note
  %result = select i1 %outside, i64 %low, i64 %value
  ret i64 %result
}

; Exact below 2^52, which is far above what a search asks for.
define internal i64 @isqrt(i64 %a) alwaysinline {
  %real = sitofp i64 %a to double
  %root = call double @llvm.sqrt.f64(double %real)
  %result = fptosi double %root to i64
  ret i64 %result
}
"""

_BIT_COUNTS = """
declare WIDE @llvm.ctpop.WIDE(WIDE)
declare WIDE @llvm.cttz.WIDE(WIDE, i1)
declare WIDE @llvm.ctlz.WIDE(WIDE, i1)
"""

_NTH_BY_DEPOSIT = """
declare i64 @llvm.x86.bmi.pdep.64(i64, i64)
define internal i64 @nth_in_word(i64 %bits, i64 %index) alwaysinline {
  %one = shl i64 1, %index
  %bit = call i64 @llvm.x86.bmi.pdep.64(i64 %one, i64 %bits)
  %result = call i64 @llvm.cttz.i64(i64 %bit, i1 false)
  ret i64 %result
}
"""

_NTH_BY_LOOP = """
define internal i64 @nth_in_word(i64 %bits, i64 %index) {
start:
  br label %loop
loop:
  %rest = phi i64 [%bits, %start], [%fewer, %loop]
  %left = phi i64 [%index, %start], [%less, %loop]
  %below = sub i64 %rest, 1
  %fewer = and i64 %rest, %below
  %less = sub i64 %left, 1
  %done = icmp eq i64 %left, 0
  br i1 %done, label %found, label %loop
found:
  %result = call i64 @llvm.cttz.i64(i64 %rest, i1 false)
  ret i64 %result
}
"""

_NTH_BY_WORDS = """
define internal i64 @nth(WIDE %bits, i64 %index) {
start:
  br label %loop
loop:
  %rest = phi WIDE [%bits, %start], [%higher, %loop]
  %left = phi i64 [%index, %start], [%less, %loop]
  %base = phi i64 [0, %start], [%further, %loop]
  %word = trunc WIDE %rest to i64
  %count = call i64 @llvm.ctpop.i64(i64 %word)
  %higher = lshr WIDE %rest, 64
  %less = sub i64 %left, %count
  %further = add i64 %base, 64
  %here = icmp slt i64 %left, %count
  br i1 %here, label %found, label %loop
found:
  %within = call i64 @nth_in_word(i64 %word, i64 %left)
  %result = add i64 %base, %within
  ret i64 %result
}
"""


def helpers(wide_bits: int, can_deposit_bits: bool) -> str:
    in_word = _NTH_BY_DEPOSIT if can_deposit_bits else _NTH_BY_LOOP
    text = _COMMON + _BIT_COUNTS.replace("WIDE", "i64") + in_word
    return text if wide_bits == 64 else text + (_BIT_COUNTS + _NTH_BY_WORDS).replace("WIDE", f"i{wide_bits}")
