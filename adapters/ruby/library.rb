# The libraries, as far as project values pass through them. `attr_reader` only declares that a method exists.

class Object
  attr_reader :Array, :Float, :Hash, :Integer, :Rational, :String, :__dir__, :__method__, :abort, :at_exit, :autoload,
    :binding, :block_given?, :caller, :catch, :define_singleton_method, :enum_for, :eql?, :equal?, :eval, :exec,
    :exit, :extend, :fail, :fork, :format, :frozen?, :gets, :hash, :inspect, :instance_eval, :instance_exec,
    :instance_of?, :instance_variable_defined?, :instance_variable_get, :instance_variable_set, :is_a?, :kind_of?,
    :lambda, :load, :loop, :method, :methods, :nil?, :object_id, :open, :p, :pp, :print, :printf, :proc, :public_send,
    :puts, :raise, :rand, :require, :require_relative, :respond_to?, :send, :singleton_class, :sleep, :spawn,
    :sprintf, :system, :then, :throw, :to_enum, :to_s, :trap, :warn

  def dup = self
  def clone = self
  def freeze = self
  def tap = self

  class << self
    attr_reader :alias_method, :allocate, :ancestors, :attr_accessor, :attr_reader, :attr_writer, :class_eval,
      :const_defined?, :const_get, :const_set, :define_method, :include, :instance_methods, :method_defined?,
      :module_eval, :module_function, :name, :prepend, :private, :private_class_method, :private_constant, :protected,
      :public, :remove_method, :superclass, :undef_method
  end
end

# Literals have types of their own, since none is an instance of the project's subclass of `Array`.
class ArrayLiteral; end
class HashLiteral; end

# A relation answers to its model's class methods, and so stands for the class.
module ActiveRecord
  class Base
    class << self
      def create = new
      def create! = new
      def find = new
      def find_by = new
      def find_by! = new
      def find_by_id = new
      def find_or_create_by = new
      def find_or_create_by! = new
      def find_or_initialize_by = new
      def first = new
      def last = new
      def take = new
      def all = self
      def distinct = self
      def includes = self
      def joins = self
      def limit = self
      def order = self
      def preload = self
      def unscoped = self
      def where = self
    end
  end
end
