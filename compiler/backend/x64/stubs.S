// See stubs.h. Machine code runs with rsp at its MachineContext, aligned for a call of C++.
        .intel_syntax noprefix
        .text

// The fields of a MachineContext, which stubs.cpp holds to these numbers.
        .set WORDS, 0
        .set FRAME, 64
        .set POSITION, 72
        .set SUBJECT, 80
        .set PROCESSOR, 96
        .set HANDLERS, 112
        .set CONTEXT_BYTES, 128

// The MachineRequests.
        .set CALL, 0
        .set RETURN, 1
        .set NATIVE, 2
        .set PREEMPT, 3
        .set CHECK, 4
        .set FAILURE, 5
        .set ALLOCATE, 6
        .set LIST_METHODS, 7
        .set FLUSH_BARRIER, 8

// The fields of a MachineBarrier.
        .set NEXT, 0
        .set END, 8

.macro routine name
        .globl \name
        .type \name, @function
        .p2align 4
\name:
.endm

.macro each_word action
        .set index, 0
        .irp register, rax, rbx, rcx, rdi, rsi, r8, r9, r10
        \action \register, (WORDS + 8 * index)
        .set index, index + 1
        .endr
.endm
.macro save register, offset
        mov [rsp + \offset], \register
.endm
.macro restore register, offset
        mov \register, [rsp + \offset]
.endm

// As `pop`, but not through a general register, for the reason that Calls::emit_prologue gives.
.macro take_return_address place
        movq xmm15, [rsp]
        add rsp, 8
        movq [\place], xmm15
.endm

// Calls the handler, with the context `above` bytes up the stack.
.macro ask request, above=0
        mov [rsp + \above + FRAME], rbp
        mov [rsp + \above + SUBJECT], r11
        lea rdi, [rsp + \above]
        mov rax, [rdi + HANDLERS]
        call [rax + 8 * \request]
.endm

routine minigo_x64_run
        .irp register, rbx, rbp, r12, r13, r14, r15
        push \register
        .endr
        sub rsp, CONTEXT_BYTES + 8
        .irp offset, 0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120
        mov rax, [rdi + \offset]
        mov [rsp + \offset], rax
        .endr
        mov rax, rsi
// Goes on at rax, or leaves machine code if that is null.
go_on:
        test rax, rax
        jz leave_machine_code
        mov r11, rax
        mov rbp, [rsp + FRAME]
        mov r15, [rsp + PROCESSOR]
        each_word restore
        jmp r11
leave_machine_code:
        add rsp, CONTEXT_BYTES + 8
        .irp register, r15, r14, r13, r12, rbp, rbx
        pop \register
        .endr
        ret

routine minigo_x64_call_bytecode
        take_return_address rbp
        .globl minigo_x64_start_again
minigo_x64_start_again:
        each_word save
        ask CALL
        jmp go_on

routine minigo_x64_return_to_bytecode
        each_word save
        ask RETURN
        jmp go_on

// Usually the handler answers with the same position. Going there by `ret` keeps the processor's
// prediction of returns in step. Any other may be a function's start, with arguments.
.macro ask_and_return request
        take_return_address rsp+POSITION
        ask \request
        cmp rax, [rsp + POSITION]
        jne go_on
        mov rbp, [rsp + FRAME]
        mov r15, [rsp + PROCESSOR]
        push rax
        ret
.endm

routine minigo_x64_native
        mov [rsp + 8 + WORDS], rax
        ask_and_return NATIVE

routine minigo_x64_preempt
        ask_and_return PREEMPT

routine minigo_x64_check
        ask_and_return CHECK

routine minigo_x64_failure
        mov [rsp + 8 + WORDS], rax
        ask_and_return FAILURE

// Saves what C++ may change. If the handler answers with another position, none of that is needed.
.macro ask_preserving_registers request
        .set SAVED, 8 * 8 + 14 * 8 + 8
        sub rsp, SAVED
        .set index, 0
        .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10
        mov [rsp + 8 * index], \register
        .set index, index + 1
        .endr
        .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
        movsd [rsp + 64 + 8 * \number], xmm\number
        .endr
        mov rax, [rsp + SAVED]
        mov [rsp + SAVED + 8 + POSITION], rax
        ask \request, (SAVED + 8)
        cmp rax, [rsp + SAVED]
        je 1f
        add rsp, SAVED + 8
        jmp go_on
1:      .set index, 0
        .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10
        mov \register, [rsp + 8 * index]
        .set index, index + 1
        .endr
        .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
        movsd xmm\number, [rsp + 64 + 8 * \number]
        .endr
        add rsp, SAVED
        mov r11, [rsp + 8 + SUBJECT]
        ret
.endm

routine minigo_x64_allocate
        ask_preserving_registers ALLOCATE

routine minigo_x64_list_methods
        ask_preserving_registers LIST_METHODS

routine minigo_x64_record_pointer
        test r11, r11
        jz 2f
        movq xmm15, r11
        mov r11, [r15 + NEXT]
        movq [r11], xmm15
        add r11, 8
        mov [r15 + NEXT], r11
        cmp r11, [r15 + END]
        je 3f
2:      ret
3:      ask_preserving_registers FLUSH_BARRIER

        .section .note.GNU-stack, "", @progbits
